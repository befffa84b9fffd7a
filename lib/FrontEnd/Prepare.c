#include "Prepare.h"

#include "FIRPasses.h"
#include "Inspect.h"
#include "Marks.h"
#include "ModuleTarget.h"

#include "mlir-c/Diagnostics.h"

#include <stdio.h>

/// flang turns a DO CONCURRENT with no REDUCE into a loop whose list of
/// reductions holds a null, which MLIR cannot write as bytecode.
static MlirWalkResult dropNullReductions(MlirOperation op, void *loopName) {
  MlirStringRef name = str("reduceAttrs");
  MlirAttribute list =
      mlirIdentifierEqual(mlirOperationGetName(op), *(MlirIdentifier *)loopName)
          ? mlirOperationGetInherentAttributeByName(op, name)
          : (MlirAttribute){0};
  if (list.ptr && mlirArrayAttrGetNumElements(list) &&
      !mlirArrayAttrGetElement(list, 0).ptr)
    mlirOperationSetInherentAttributeByName(op, name, (MlirAttribute){0});
  return MlirWalkResultAdvance;
}

static void emitError(MlirStringRef text, void *module) {
  char message[256];
  snprintf(message, sizeof message, "%.*s", SPELLED(text));
  mlirEmitError(
      mlirOperationGetLocation(mlirModuleGetOperation(*(MlirModule *)module)),
      message);
}

/// Runs `first`, which may be null, and then the passes in `pipeline`.
static bool runPasses(MlirModule module, MlirPass first, const char *pipeline) {
  MlirPassManager manager = mlirPassManagerCreate(mlirModuleGetContext(module));
  if (first.ptr)
    mlirPassManagerAddOwnedPass(manager, first);
  mlirPassManagerEnableVerifier(manager, false);
  bool succeeded = mlirLogicalResultIsSuccess(mlirOpPassManagerAddPipeline(
                       mlirPassManagerGetAsOpPassManager(manager),
                       str(pipeline), emitError, &module)) &&
                   mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(
                       manager, mlirModuleGetOperation(module)));
  mlirPassManagerDestroy(manager);
  return succeeded;
}

bool prepareModule(MlirModule module, bool optimizing) {
  // When it optimises, flang simplifies powers and repacking before it turns
  // them into calls.
  char pipeline[256];
  snprintf(pipeline, sizeof pipeline,
           "fir-polymorphic-op,fir-assumed-rank-op,%slower-repack-arrays,"
           "simplify-fir-operations{prefer-inline-implementation=%d},"
           "convert-complex-pow,mif-convert",
           optimizing ? "func.func(optimize-array-repacking)," : "",
           optimizing);
  firRegisterPreparingPasses();
  bool prepared = runPasses(
      module, optimizing ? firCreateAlgebraicSimplification() : (MlirPass){0},
      pipeline);
  firabiMarkBindCCalls(module);
  prepared = prepared && runPasses(module, (MlirPass){0},
                                   "boxed-procedure,any(abstract-result)");
  MlirContext context = mlirModuleGetContext(module);
  MlirIdentifier loopName = mlirIdentifierGet(context, str("fir.do_loop"));
  mlirOperationWalk(mlirModuleGetOperation(module), dropNullReductions,
                    &loopName, MlirWalkPreOrder);
  return prepared;
}

bool repairStages(Task *task, MlirModule module,
                  const FirabiRewriteOptions *options, Choice choice,
                  Stage first, Stage last) {
  if (first == STAGE_LOWERED && isForeign(choice))
    warnUnlessMarked(task, module);
  ModuleTarget resolved;
  FirabiError error;
  if (!resolveModuleTarget(mlirModuleGetOperation(module), options,
                           &task->arena, &resolved, &error))
    return failIn(task, "%s", error.message);
  Repairer repairer;
  openRepairer(&repairer, task, resolved.target);
  repairer.choice = choice;
  bool isRepaired = true;
  for (Stage stage = first; isRepaired && stage <= last; ++stage)
    isRepaired = repairModule(&repairer, stage, module);
  closeRepairer(&repairer);
  firabiTargetDestroy(resolved.target);
  return isRepaired;
}

void nameStandIn(Task *task, MlirModule module) {
  static const char name[] = "llvm.target_triple";
  MlirOperation op = mlirModuleGetOperation(module);
  MlirStringRef own = stringOf(attributeOf(op, name));
  FirabiTarget *target =
      checkIn(task, firabiTargetCreate(formatIn(task, "%.*s", SPELLED(own)),
                                       NULL, NULL, NULL));
  const char *standIn = firabiTargetGetPointerSize(target) == 8
                            ? "x86_64-unknown-linux-gnu"
                            : "i386-unknown-linux-gnu";
  if (target->spec.toolchain.isUnknownToFlang)
    mlirOperationSetDiscardableAttributeByName(
        op, str(name),
        mlirStringAttrGet(mlirModuleGetContext(module), str(standIn)));
  firabiTargetDestroy(target);
}
