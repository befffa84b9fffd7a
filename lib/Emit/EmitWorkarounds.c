#include "EmitWorkarounds.h"

#include <string.h>

/// Gives an i32. One without an operand is there for its side effect.
static LLVMValueRef emitAsm(const Emitter *emitter, const char *constraints,
                            LLVMValueRef operand) {
  LLVMTypeRef word = integerType(emitter, 4);
  unsigned count = operand != NULL;
  LLVMTypeRef type = LLVMFunctionType(word, &word, count, false);
  LLVMValueRef code = LLVMGetInlineAsm(type, (char *)"", 0, (char *)constraints,
                                       strlen(constraints), !operand, false,
                                       LLVMInlineAsmDialectATT, false);
  return LLVMBuildCall2(emitter->builder, type, code, &operand, count, "");
}

LLVMValueRef emitHidden(const Emitter *emitter, LLVMValueRef word) {
  return LLVMIsAConstantInt(word) ? word : emitAsm(emitter, ASM_HIDE, word);
}

void emitFence(const Emitter *emitter) {
  // There an inline memset has a fixed length, but this becomes a loop too.
  if (LLVM_VERSION_MAJOR < 19) {
    LLVMSetVolatile(
        LLVMBuildAtomicRMW(
            emitter->builder, LLVMAtomicRMWBinOpFAdd,
            emitTemporary(emitter, 4, 4).pointer,
            LLVMConstReal(LLVMFloatTypeInContext(emitter->context), 1),
            LLVMAtomicOrderingMonotonic, true),
        true);
    return;
  }
  LLVMValueRef arguments[] = {
      LLVMConstNull(pointerType(emitter)),
      LLVMConstNull(integerType(emitter, 1)),
      emitAsm(emitter, ASM_HIDE, LLVMConstNull(integerType(emitter, 4))),
      LLVMConstAllOnes(LLVMInt1TypeInContext(emitter->context))}; // Volatile.
  emitIntrinsic(emitter, "llvm.memset.inline", integerType(emitter, 4),
                arguments, COUNT_OF(arguments));
}

void emitAvoidGlobalISel(const Emitter *emitter) {
  emitAsm(emitter, ASM_AVOID_GLOBAL_ISEL, NULL);
}
