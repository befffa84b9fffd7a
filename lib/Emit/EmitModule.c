// Prepares a module for a target, and declares functions in it.
#include "EmitAttributes.h"
#include "Errors.h"

#include "llvm-c/Core.h"
#include "llvm-c/TargetMachine.h"

#include <string.h>

const char *firabiLLVMGetFeatures(const FirabiTarget *target) {
  return target->features;
}

const char *firabiLLVMGetABI(const FirabiTarget *target) {
  return target->abi.isBackEndOption ? target->abi.name : "";
}

void firabiLLVMPrepareModule(LLVMModuleRef module, const FirabiTarget *target) {
  static const char key[] = "target-abi";
  if (!*LLVMGetTarget(module)) {
    char *triple = LLVMNormalizeTargetTriple(firabiTargetGetTriple(target));
    LLVMSetTarget(module, triple);
    LLVMDisposeMessage(triple);
  }
  LLVMSetDataLayout(module, firabiTargetGetDataLayout(target));
  const char *abi = firabiLLVMGetABI(target);
  if (*abi && !LLVMGetModuleFlag(module, key, sizeof key - 1))
    LLVMAddModuleFlag(
        module, LLVMModuleFlagBehaviorError, key, sizeof key - 1,
        LLVMMDStringInContext2(LLVMGetModuleContext(module), abi, strlen(abi)));
}

LLVMValueRef firabiLLVMAddFunction(LLVMModuleRef module, const FirabiPlan *plan,
                                   const char *name, FirabiError *error) {
  if (!module || !name)
    return abiFail(error, FIRABI_INVALID, "the module or the name is NULL");
  LLVMTypeRef type =
      firabiLLVMGetFunctionType(LLVMGetModuleContext(module), plan, error);
  if (!type)
    return NULL;
  LLVMValueRef old = LLVMGetNamedFunction(module, name);
  if (old ? LLVMGlobalGetValueType(old) != type
          : LLVMGetNamedGlobal(module, name) != NULL)
    return abiFail(error, FIRABI_INVALID,
                   "the module already has '%.100s', with another type", name);
  LLVMValueRef function = old ? old : LLVMAddFunction(module, name, type);
  if (!emitAttributes(function, plan)) {
    if (!old)
      LLVMDeleteFunction(function);
    return abiFailOutOfMemory(error);
  }
  if (!old && *plan->target->features)
    LLVMAddTargetDependentFunctionAttr(function, "target-features",
                                       plan->target->features);
  return function;
}
