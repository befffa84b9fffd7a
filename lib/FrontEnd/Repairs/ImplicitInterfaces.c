// flang declares a procedure that it has only seen as an argument with no
// parameters. On WebAssembly a declaration's type is checked, and a call of
// another type would lose its arguments. LLVM takes the type from the calls if
// the declaration is marked as C's `void f()` is.
#include "Repairs.h"

#include "llvm-c/Core.h"

#include <string.h>

static bool isCalledAsDeclared(LLVMValueRef function) {
  for (LLVMUseRef use = LLVMGetFirstUse(function); use;
       use = LLVMGetNextUse(use)) {
    LLVMValueRef call = LLVMIsACallInst(LLVMGetUser(use));
    if (call && LLVMGetCalledValue(call) == function &&
        LLVMGetCalledFunctionType(call) == LLVMGlobalGetValueType(function))
      return true;
  }
  return false;
}

static void dropPrototype(Task *task, LLVMModuleRef module,
                          LLVMValueRef function) {
  static const char mark[] = "no-prototype";
  LLVMContextRef context = LLVMGetModuleContext(module);
  size_t length = 0;
  const char *name = formatIn(task, "%s", LLVMGetValueName2(function, &length));
  LLVMValueRef bare = LLVMAddFunction(
      module, "",
      LLVMFunctionType(LLVMVoidTypeInContext(context), NULL, 0, true));
  LLVMAddAttributeAtIndex(
      bare, (LLVMAttributeIndex)LLVMAttributeFunctionIndex,
      LLVMCreateStringAttribute(context, mark, sizeof mark - 1, "", 0));
  LLVMReplaceAllUsesWith(function, bare);
  LLVMDeleteFunction(function);
  LLVMSetValueName2(bare, name, length);
}

void dropUnknownPrototypes(Repairer *repairer, LLVMModuleRef module) {
  // New declarations go to the end.
  for (LLVMValueRef function = LLVMGetLastFunction(module), next; function;
       function = next) {
    next = LLVMGetPreviousFunction(function);
    if (LLVMIsDeclaration(function) && LLVMGetFirstUse(function) &&
        !isCalledAsDeclared(function))
      dropPrototype(repairer->task, module, function);
  }
}
