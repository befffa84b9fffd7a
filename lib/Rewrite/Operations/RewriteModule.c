#include "RewriteModule.h"

#include "DataLayout.h"
#include "Inspect.h"

#include <stdio.h>

static void setOrRemove(MlirOperation op, const char *name,
                        MlirAttribute value) {
  if (value.ptr)
    mlirOperationSetDiscardableAttributeByName(op, str(name), value);
  else
    mlirOperationRemoveDiscardableAttributeByName(op, str(name));
}

static void addABIFlag(MlirOperation module, const char *abi) {
  char text[96];
  snprintf(text, sizeof text,
           "[#llvm.mlir.module_flag<error, \"target-abi\", \"%s\">]", abi);
  MlirContext context = mlirOperationGetContext(module);
  MlirOperationState state = mlirOperationStateGet(
      str("llvm.module_flags"), mlirOperationGetLocation(module));
  MlirNamedAttribute flags = {mlirIdentifierGet(context, str("flags")),
                              mlirAttributeParseGet(context, str(text))};
  mlirOperationStateAddAttributes(&state, 1, &flags);
  mlirBlockAppendOwnedOperation(entryBlockOf(module),
                                mlirOperationCreate(&state));
}

void rwRecordTarget(MlirOperation module, const ModuleTarget *resolved) {
  MlirContext context = mlirOperationGetContext(module);
  const FirabiTarget *target = resolved->target;
  setOrRemove(module, "llvm.target_triple", resolved->triple);
  setOrRemove(module, "fir.target_cpu", resolved->cpu);
  setOrRemove(module, "fir.tune_cpu", resolved->tuneCPU);
  setOrRemove(module, "fir.target_features", resolved->features);
  if (resolved->needsABIFlag)
    addABIFlag(module, firabiTargetGetABI(target));
  bool replace = resolved->isRetargeted || resolved->needsABIFlag;
  if (replace || !stringOf(attributeOf(module, "llvm.data_layout")).length)
    setOrRemove(
        module, "llvm.data_layout",
        mlirStringAttrGet(context, str(firabiTargetGetDataLayout(target))));
  if (replace || !hasAttribute(module, "dlti.dl_spec"))
    setOrRemove(module, "dlti.dl_spec", layoutSpecOf(context, target));
}
