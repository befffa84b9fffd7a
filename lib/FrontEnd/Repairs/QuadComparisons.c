// For a binary128 on SPARC, LLVM takes "unordered" for "less or greater", so
// that X < Y .OR. X > Y holds for a NaN. Its optimiser makes such a comparison
// out of others, even out of ABS(X) > 0, unless an operand is hidden from it.
#include "BackEndFaults.h"
#include "Repairs.h"

#include "llvm-c/Core.h"

#include <string.h>

/// The asm has side effects, so that no two comparisons share an operand.
static LLVMValueRef hide(LLVMBuilderRef builder, LLVMValueRef quad) {
  LLVMContextRef context = LLVMGetTypeContext(LLVMTypeOf(quad));
  LLVMTypeRef word = LLVMInt32TypeInContext(context);
  LLVMTypeRef bits = LLVMInt128TypeInContext(context);
  LLVMTypeRef type = LLVMFunctionType(word, &word, 1, false);
  LLVMValueRef copy =
      LLVMGetInlineAsm(type, "", 0, ASM_HIDE, strlen(ASM_HIDE), true, false,
                       LLVMInlineAsmDialectATT, false);
  LLVMValueRef zero = LLVMConstNull(word);
  zero = LLVMBuildSExt(
      builder, LLVMBuildCall2(builder, type, copy, &zero, 1, ""), bits, "");
  LLVMValueRef hidden = LLVMBuildXor(
      builder, LLVMBuildBitCast(builder, quad, bits, ""), zero, "");
  return LLVMBuildBitCast(builder, hidden, LLVMTypeOf(quad), "");
}

static LLVMValueRef compareHidden(LLVMBuilderRef builder, LLVMRealPredicate how,
                                  LLVMValueRef like) {
  return LLVMBuildFCmp(builder, how, LLVMGetOperand(like, 0),
                       hide(builder, LLVMGetOperand(like, 1)), "");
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
