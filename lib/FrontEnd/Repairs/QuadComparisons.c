// For a binary128 on SPARC, LLVM takes "unordered" for "less or greater", so
// that X < Y .OR. X > Y holds for a NaN. Its optimiser makes such a comparison
// out of two others, unless their results are hidden from it.
#include "BackEndFaults.h"
#include "Repairs.h"

#include "llvm-c/Core.h"

#include <string.h>

static LLVMValueRef compareHidden(LLVMBuilderRef builder, LLVMRealPredicate how,
                                  LLVMValueRef like) {
  LLVMTypeRef bit = LLVMTypeOf(like);
  LLVMTypeRef word = LLVMInt32TypeInContext(LLVMGetTypeContext(bit));
  LLVMTypeRef type = LLVMFunctionType(word, &word, 1, false);
  LLVMValueRef hide =
      LLVMGetInlineAsm(type, "", 0, ASM_HIDE, strlen(ASM_HIDE), false, false,
                       LLVMInlineAsmDialectATT, false);
  LLVMValueRef holds = LLVMBuildFCmp(builder, how, LLVMGetOperand(like, 0),
                                     LLVMGetOperand(like, 1), "");
  holds = LLVMBuildZExt(builder, holds, word, "");
  holds = LLVMBuildCall2(builder, type, hide, &holds, 1, "");
  return LLVMBuildTrunc(builder, holds, bit, "");
}

static LLVMValueRef rebuild(LLVMBuilderRef builder, LLVMValueRef comparison) {
  LLVMRealPredicate how = LLVMGetFCmpPredicate(comparison);
  if (how != LLVMRealONE && how != LLVMRealUEQ)
    return compareHidden(builder, how, comparison);
  LLVMValueRef isEqual = compareHidden(builder, LLVMRealOEQ, comparison);
  LLVMValueRef holds = LLVMBuildOr(
      builder, isEqual, compareHidden(builder, LLVMRealUNO, comparison), "");
  return how == LLVMRealUEQ ? holds : LLVMBuildNot(builder, holds, "");
}

static void separateInBlock(LLVMBuilderRef builder, LLVMBasicBlockRef block) {
  for (LLVMValueRef next = LLVMGetFirstInstruction(block); next;) {
    LLVMValueRef each = next;
    next = LLVMGetNextInstruction(each);
    if (!LLVMIsAFCmpInst(each) ||
        LLVMGetTypeKind(LLVMTypeOf(LLVMGetOperand(each, 0))) !=
            LLVMFP128TypeKind)
      continue;
    LLVMPositionBuilderBefore(builder, each);
    LLVMReplaceAllUsesWith(each, rebuild(builder, each));
    LLVMInstructionEraseFromParent(each);
  }
}

void separateQuadComparisons(Repairer *repairer, LLVMModuleRef module) {
  (void)repairer;
  LLVMBuilderRef builder =
      LLVMCreateBuilderInContext(LLVMGetModuleContext(module));
  for (LLVMValueRef function = LLVMGetFirstFunction(module); function;
       function = LLVMGetNextFunction(function))
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block))
      separateInBlock(builder, block);
  LLVMDisposeBuilder(builder);
}
