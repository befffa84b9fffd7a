// Prepares a module for a target, and declares functions in it.
#include "EmitAttributes.h"
#include "Emitter.h"

#include <string.h>

FirabiTarget *firabiLLVMCreateTarget(LLVMTargetMachineRef machine,
                                     const char *abi, FirabiError *error) {
  if (!machine)
    return abiFail(error, FIRABI_INVALID, "the target machine is NULL");
  if (!checkRelease(error))
    return NULL;
  char *triple = LLVMGetTargetMachineTriple(machine);
  char *features = LLVMGetTargetMachineFeatureString(machine);
  FirabiTarget *target = firabiTargetCreate(triple, abi, features, error);
  LLVMDisposeMessage(features);
  LLVMDisposeMessage(triple);
  return target;
}

const char *firabiLLVMGetFeatures(const FirabiTarget *target) {
  return target ? target->features : "";
}

const char *firabiLLVMGetABI(const FirabiTarget *target) {
  return target && target->abi.isBackEndOption ? target->abi.name : "";
}

void firabiLLVMPrepareModule(LLVMModuleRef module, const FirabiTarget *target) {
  if (!module || !target || !checkRelease(NULL) ||
      !checkModule(module, target, NULL))
    return;
  if (!*LLVMGetTarget(module)) {
    char *triple = LLVMNormalizeTargetTriple(target->llvmTriple);
    LLVMSetTarget(module, triple);
    LLVMDisposeMessage(triple);
  }
  // An earlier LLVM spells some layouts otherwise, and its machine knows how.
  if (LLVM_VERSION_MAJOR >= 22 || !*LLVMGetDataLayoutStr(module))
    LLVMSetDataLayout(module, firabiTargetGetDataLayout(target));
  const char *abi = firabiLLVMGetABI(target);
  if (*abi && !LLVMGetModuleFlag(module, ABI_FLAG, strlen(ABI_FLAG)))
    LLVMAddModuleFlag(
        module, LLVMModuleFlagBehaviorError, ABI_FLAG, strlen(ABI_FLAG),
        LLVMMDStringInContext2(LLVMGetModuleContext(module), abi, strlen(abi)));
}

LLVMValueRef firabiLLVMAddFunction(LLVMModuleRef module, const FirabiPlan *plan,
                                   const char *name, FirabiError *error) {
  if (!module || !plan || !name)
    return abiFail(error, FIRABI_INVALID,
                   "the module, the plan or the name is NULL");
  LLVMTypeRef type =
      checkRelease(error) && checkModule(module, plan->target, error)
          ? firabiLLVMGetFunctionType(LLVMGetModuleContext(module), plan, error)
          : NULL;
  if (!type)
    return NULL;
  LLVMValueRef old = LLVMGetNamedFunction(module, name);
  if (old && followsPlan(old, type, plan))
    return old;
  if (old || LLVMGetNamedGlobal(module, name) ||
      LLVMGetNamedGlobalAlias(module, name, strlen(name)))
    return abiFail(error, FIRABI_INVALID,
                   "the module already has '%.100s', with another type, "
                   "convention or attributes",
                   name);
  LLVMValueRef function = LLVMAddFunction(module, name, type);
  if (emitAttributes(function, plan) && emitFeatures(function, plan))
    return function;
  LLVMDeleteFunction(function);
  return abiFailOutOfMemory(error);
}
