#include "RewriteReturn.h"

#include "Aliasing.h"
#include "DeadCode.h"
#include "Legality.h"
#include "Memory.h"
#include "Split.h"

static void returnInMemory(Rewriter *rewriter, const Site *site,
                           MlirValue source) {
  MlirValue address = site->function->resultAddress;
  MlirValue variable = rwResultVariable(rewriter, site);
  if (variable.ptr) {
    rwDropAliasTags(rewriter, variable);
    mlirValueReplaceAllUsesOfWith(variable, address);
    mlirOperationDestroy(definitionOf(variable));
    rwMayBeDead(rewriter, source);
    return;
  }
  const LoweredValue *value = &site->function->lowering->result;
  MlirValue home = rwAddressOfValue(rewriter, source, site->op);
  if (!isUnderaligned(value)) {
    rwSpill(rewriter, value, source, home, address);
    return;
  }
  Frame frame = rwOpenFrame(rewriter);
  MlirValue temporary = rwTemporary(rewriter, &frame, value, false);
  rwSpill(rewriter, value, source, home, temporary);
  rwCopy(rewriter, value, temporary, address);
  rwCloseFrame(rewriter, &frame);
}

void rwRewriteReturn(Rewriter *rewriter, const Site *site) {
  const Lowering *lowering = site->function->lowering;
  const LoweredValue *value = &lowering->result;
  if (value->transfer == TRANSFER_UNCHANGED)
    return;
  Builder *builder = &rewriter->builder;
  MlirValue source = mlirOperationGetOperand(site->op, 0);
  MlirValue *pieces = lowering->operands;
  insertBefore(builder, site->op);
  if (value->transfer == TRANSFER_MEMORY) {
    returnInMemory(rewriter, site, source);
  } else {
    Frame frame = rwOpenFrame(rewriter);
    rwSplit(rewriter, &frame, value, source, pieces);
    rwCloseFrame(rewriter, &frame);
  }
  FirabiResultForm form = lowering->plan->resultForm;
  MlirValue result = pieces[0];
  if (returnsStruct(lowering->plan)) {
    result = BUILD(builder, OP_LLVM_UNDEF,
                   .results = {mlirFunctionTypeGetResult(lowering->type, 0)});
    for (uint32_t i = 0; i < value->numPieces; ++i)
      result = rwInsertMember(builder, result, pieces[i], &i, 1);
  }
  mlirOperationSetOperands(site->op, form != FIRABI_RESULT_VOID, &result);
}
