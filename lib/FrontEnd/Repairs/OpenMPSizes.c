// LLVM's code for OpenMP declares its functions and malloc with the target's
// size_t, and then calls them with sizes of 64 bits.
#include "Repairs.h"
#include "Words.h"

#include "llvm-c/Core.h"

#include <string.h>

static bool isInteger(LLVMTypeRef type) {
  return LLVMGetTypeKind(type) == LLVMIntegerTypeKind;
}

/// Makes the call again, with the integers that `function` is declared with.
static void mendCall(Task *task, LLVMBuilderRef builder, LLVMValueRef function,
                     LLVMValueRef call) {
  unsigned count = LLVMGetNumArgOperands(call);
  LLVMValueRef *arguments =
      (LLVMValueRef *)allocateIn(task, count + 1, sizeof(LLVMValueRef));
  LLVMTypeRef type = LLVMGlobalGetValueType(function);
  bool differs = LLVMGetCalledFunctionType(call) != type;
  LLVMPositionBuilderBefore(builder, call);
  for (unsigned i = 0; i < count; ++i) {
    LLVMValueRef given = arguments[i] = LLVMGetOperand(call, i);
    LLVMTypeRef wanted = LLVMTypeOf(
        i < LLVMCountParams(function) ? LLVMGetParam(function, i) : given);
    if (isInteger(wanted) && isInteger(LLVMTypeOf(given)))
      arguments[i] = LLVMBuildIntCast2(builder, given, wanted, true, "");
    differs |= arguments[i] != given;
  }
  if (!differs || LLVMGetReturnType(type) != LLVMTypeOf(call))
    return;
  LLVMReplaceAllUsesWith(
      call, LLVMBuildCall2(builder, type, function, arguments, count, ""));
  LLVMInstructionEraseFromParent(call);
}

void narrowOpenMPSizes(Repairer *repairer, LLVMModuleRef module) {
  LLVMBuilderRef builder =
      LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function)) {
    size_t length = 0;
    const char *name = LLVMGetValueName2(function, &length);
    if (!startsWith(name, "__kmpc_") && strcmp(name, "malloc") != 0)
      continue;
    // A new use goes to the head of the list.
    for (LLVMUseRef use = LLVMGetFirstUse(function), next; use; use = next) {
      next = LLVMGetNextUse(use);
      LLVMValueRef call = LLVMIsACallInst(LLVMGetUser(use));
      if (call && LLVMGetCalledValue(call) == function)
        mendCall(repairer->task, builder, function, call);
    }
  }
  LLVMDisposeBuilder(builder);
}
