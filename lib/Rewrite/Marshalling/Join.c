#include "Join.h"

#include "Arrivals.h"
#include "DeadCode.h"
#include "Legality.h"
#include "Memory.h"
#include "Pieces.h"
#include "Temporaries.h"

/// Replaces the results of `op`, which takes a pair apart; the length is last.
static void forwardPair(Rewriter *rewriter, MlirOperation op,
                        const Arrival *arrival) {
  Builder *builder = &rewriter->builder;
  insertBefore(builder, op);
  intptr_t count = mlirOperationGetNumResults(op);
  for (intptr_t i = 0; i < count; ++i) {
    MlirValue result = mlirOperationGetResult(op, i);
    if (isUnused(result))
      continue;
    MlirValue own =
        i + 1 == count ? rwLengthOf(builder, arrival) : arrival->pieces[0];
    mlirValueReplaceAllUsesOfWith(
        result, rwConvert(builder, own, mlirValueGetType(result)));
  }
  mlirOperationDestroy(op);
}

static void foldUse(Rewriter *rewriter, const Arrival *arrival,
                    MlirOpOperand use) {
  const LoweredValue *value = arrival->value;
  MlirOperation user = mlirOpOperandGetOwner(use);
  OpKind kind = rwKindOf(&rewriter->builder, user);
  if (value->transfer == TRANSFER_PAIR) {
    // flang's conversion crashes on an alloca whose size is a bare parameter.
    if ((kind == OP_UNBOXCHAR || kind == OP_BOXCHAR_LEN) &&
        !rewriter->member->hasDynamicAlloca)
      forwardPair(rewriter, user, arrival);
    return;
  }
  MlirValue address = rwFoldableStore(rewriter, use);
  if (!address.ptr || !isAggregate(value->layout) ||
      (value->transfer == TRANSFER_MEMORY ? !rwSeesParameters(rewriter, user)
                                          : isShort(value)))
    return;
  insertBefore(&rewriter->builder, user);
  if (hasData(value) && value->transfer == TRANSFER_MEMORY)
    rwCopy(rewriter, value, arrival->pieces[0], address);
  else if (hasData(value))
    rwStorePieces(rewriter, value, arrival->pieces, address,
                  attributeOf(user, "tbaa"));
  mlirOperationDestroy(user);
}

static MlirValue joinPair(Builder *builder, const Arrival *arrival) {
  MlirType type = arrival->value->type;
  MlirValue pair[] = {arrival->pieces[0], rwLengthOf(builder, arrival)};
  if (firTypeIsABoxChar(type))
    return BUILD(builder, OP_EMBOXCHAR, .results = {type},
                 .operands = {pair[0], pair[1]});
  Leaves leaves;
  rwFindPairLeaves(type, &leaves);
  for (size_t i = 0; i < 2; ++i)
    leaves.operands[i].value =
        rwConvert(builder, pair[i], leaves.operands[i].type);
  return rwBuildFromLeaves(builder, type, &leaves);
}

static MlirValue joinWhole(Rewriter *rewriter, const Arrival *arrival) {
  const LoweredValue *value = arrival->value;
  if (value->transfer == TRANSFER_PAIR)
    return joinPair(&rewriter->builder, arrival);
  bool inMemory = value->transfer == TRANSFER_MEMORY;
  if (inMemory && !isUnderaligned(value))
    return rwLoadWhole(rewriter, value, arrival->pieces[0]);
  Leaves leaves;
  Moves moves;
  if (!inMemory && abiListMoves(value->plan, false, &moves) &&
      rwFindLeaves(value, &moves, &leaves)) {
    rwScatterPieces(&rewriter->builder, &moves, arrival->pieces, &leaves);
    return rwBuildFromLeaves(&rewriter->builder, value->type, &leaves);
  }
  Frame frame = rwOpenFrame(rewriter);
  MlirValue temporary = rwTemporary(rewriter, &frame, value, true);
  if (inMemory)
    rwCopy(rewriter, value, arrival->pieces[0], temporary);
  else
    rwStorePieces(rewriter, value, arrival->pieces, temporary,
                  (MlirAttribute){0});
  MlirValue whole = rwLoadWhole(rewriter, value, temporary);
  rwCloseFrame(rewriter, &frame);
  return whole;
}

static void adoptParameter(const Rewriter *rewriter, const Arrival *arrival) {
  MlirValue variable = rwParameterVariable(rewriter, arrival);
  if (!variable.ptr)
    return;
  mlirOperationDestroy(
      mlirOpOperandGetOwner(mlirValueGetFirstUse(arrival->placeholder)));
  mlirValueReplaceAllUsesOfWith(variable, arrival->pieces[0]);
  mlirOperationDestroy(definitionOf(variable));
}

static void join(Rewriter *rewriter, const Arrival *arrival) {
  MlirValue placeholder = arrival->placeholder;
  if (arrival->value->transfer == TRANSFER_MEMORY)
    adoptParameter(rewriter, arrival);
  for (MlirOpOperand use = mlirValueGetFirstUse(placeholder); use.ptr;) {
    MlirOpOperand next = mlirOpOperandGetNextUse(use);
    foldUse(rewriter, arrival, use);
    use = next;
  }
  if (!isUnused(placeholder)) {
    insertBefore(&rewriter->builder, definitionOf(placeholder));
    MlirValue whole = joinWhole(rewriter, arrival);
    mlirValueReplaceAllUsesOfWith(placeholder, whole);
    rwMayBeDead(rewriter, whole);
  }
  for (size_t i = 0; i < arrival->value->numPieces; ++i)
    rwMayBeDead(rewriter, arrival->pieces[i]);
  mlirOperationDestroy(definitionOf(placeholder));
}

void rwJoinArrivals(Rewriter *rewriter) {
  for (const Arrival *each = rewriter->firstArrival; each; each = each->next)
    join(rewriter, each);
  rwForgetArrivals(rewriter);
}
