#include "Split.h"

#include "Arrivals.h"
#include "DeadCode.h"
#include "Legality.h"
#include "Memory.h"
#include "Pieces.h"
#include "ReadLeaves.h"
#include "SplitPair.h"

static bool splitConstant(Rewriter *rewriter, const LoweredValue *value,
                          MlirOperation load, MlirValue *pieces) {
  MlirValue constant = rwConstantBehind(rewriter, load);
  Moves moves;
  Leaves leaves;
  if (!constant.ptr || !abiListMoves(value->plan, false, &moves) ||
      !rwFindLeaves(value, &moves, &leaves) ||
      !rwReadConstantLeaves(&rewriter->builder, constant, &leaves))
    return false;
  rwGatherPieces(&rewriter->builder, value, &moves, &leaves, pieces);
  return true;
}

/// Loading the pieces where the whole was loaded reads the same bytes.
static void splitLoad(Rewriter *rewriter, const LoweredValue *value,
                      MlirOperation load, MlirValue *pieces) {
  Position saved = rewriter->builder.at;
  insertBefore(&rewriter->builder, load);
  rwLoadPieces(rewriter, value, mlirOperationGetOperand(load, 0),
               attributeOf(load, "tbaa"), pieces);
  rewriter->builder.at = saved;
}

static bool splitInRegisters(Rewriter *rewriter, const LoweredValue *value,
                             MlirValue source, MlirValue *pieces) {
  Moves moves;
  Leaves leaves;
  if (!abiListMoves(value->plan, false, &moves) ||
      !rwFindLeaves(value, &moves, &leaves))
    return false;
  rwReadLeaves(&rewriter->builder, source, &leaves);
  rwGatherPieces(&rewriter->builder, value, &moves, &leaves, pieces);
  return true;
}

void rwSplit(Rewriter *rewriter, Frame *frame, const LoweredValue *value,
             MlirValue source, MlirValue *pieces) {
  rwMayBeDead(rewriter, source);
  if (value->transfer == TRANSFER_PAIR) {
    rwSplitPair(rewriter, value, source, pieces);
    return;
  }
  const Arrival *arrival = rwArrivalOf(rewriter, source);
  if (arrival && rwPassesThrough(arrival, value)) {
    memcpy(pieces, arrival->pieces, value->numPieces * sizeof *pieces);
    return;
  }
  MlirOperation load = rwFoldableLoad(rewriter, source);
  if (load.ptr && isAggregate(value->layout) && !isShort(value)) {
    if (!splitConstant(rewriter, value, load, pieces))
      splitLoad(rewriter, value, load, pieces);
  } else if (!splitInRegisters(rewriter, value, source, pieces)) {
    MlirValue temporary = rwTemporary(rewriter, frame, value, false);
    rwStoreWhole(rewriter, value, source, temporary);
    rwLoadPieces(rewriter, value, temporary, (MlirAttribute){0}, pieces);
  }
}

MlirValue rwAddressOfValue(Rewriter *rewriter, MlirValue source,
                           MlirOperation user) {
  Arrival *arrival = rwArrivalOf(rewriter, source);
  if (arrival && arrival->value->transfer == TRANSFER_MEMORY &&
      !isUnderaligned(arrival->value) && rwSeesParameters(rewriter, user)) {
    arrival->isLent = true;
    return arrival->pieces[0];
  }
  MlirOperation load = rwFoldableLoad(rewriter, source);
  return load.ptr ? rwUnchangedSource(rewriter, load, user) : (MlirValue){0};
}

void rwSpill(Rewriter *rewriter, const LoweredValue *value, MlirValue source,
             MlirValue home, MlirValue address) {
  rwMayBeDead(rewriter, source);
  if (!hasData(value))
    return;
  if (home.ptr && isAggregate(value->layout) && !isComplex(value->layout))
    rwCopy(rewriter, value, home, address);
  else
    rwStoreWhole(rewriter, value, source, address);
}
