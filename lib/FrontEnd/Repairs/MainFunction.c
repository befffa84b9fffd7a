// flang's `main` takes and returns the default integer, whose 64 bits would not
// fit a 32-bit target's int. WebAssembly's C library also calls it by another
// name, with two arguments.
#include "Repairs.h"

#include "llvm-c/Core.h"

#include <string.h>

void adaptMain(Repairer *repairer, LLVMModuleRef module) {
  const char *name = repairer->target->spec.toolchain.mainName;
  LLVMValueRef own = LLVMGetNamedFunction(module, "main");
  if (!own || LLVMIsDeclaration(own))
    return;
  LLVMContextRef context = LLVMGetModuleContext(module);
  LLVMTypeRef integer = LLVMInt32TypeInContext(context);
  LLVMTypeRef pointer = LLVMPointerTypeInContext(context, 0);
  // A user's own BIND(C) main is C's business.
  if (LLVMCountParams(own) != 3 || !LLVMGetNamedFunction(module, "_QQmain"))
    return;
  LLVMTypeRef count = LLVMTypeOf(LLVMGetParam(own, 0));
  if (!name && count == integer)
    return;
  LLVMSetValueName2(own, "firabi.main", strlen("firabi.main"));
  LLVMSetLinkage(own, LLVMInternalLinkage);
  LLVMValueRef entry = LLVMAddFunction(
      module, name ? name : "main",
      LLVMFunctionType(integer, (LLVMTypeRef[]){integer, pointer}, 2, false));
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  LLVMPositionBuilderAtEnd(builder,
                           LLVMAppendBasicBlockInContext(context, entry, ""));
  // The runtime finds the environment by itself.
  LLVMValueRef arguments[] = {
      LLVMBuildIntCast2(builder, LLVMGetParam(entry, 0), count, true, ""),
      LLVMGetParam(entry, 1), LLVMConstNull(pointer)};
  LLVMValueRef status = LLVMBuildCall2(builder, LLVMGlobalGetValueType(own),
                                       own, arguments, 3, "");
  LLVMBuildRet(builder, LLVMBuildIntCast2(builder, status, integer, true, ""));
  LLVMDisposeBuilder(builder);
}
