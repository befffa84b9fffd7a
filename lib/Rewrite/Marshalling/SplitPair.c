#include "SplitPair.h"

#include "Arrivals.h"
#include "ReadLeaves.h"

static void splitPair(Rewriter *rewriter, const LoweredValue *value,
                      MlirValue source, MlirValue *pieces, unsigned depth);

static MlirValue convertLength(Builder *builder, MlirValue length,
                               MlirType type) {
  if (mlirTypeEqual(mlirValueGetType(length), type))
    return length;
  MlirOperation op = definitionOf(length);
  OpKind kind = rwKindOf(builder, op);
  if (kind == OP_CONSTANT)
    return rwConstant(
        builder, type,
        (uint64_t)mlirIntegerAttrGetValueInt(attributeOf(op, "value")));
  // An index holds every length, so a conversion to one lost nothing.
  if (kind == OP_CONVERT && mlirTypeIsAIndex(mlirValueGetType(length)) &&
      mlirTypeEqual(mlirValueGetType(mlirOperationGetOperand(op, 0)), type))
    return mlirOperationGetOperand(op, 0);
  return rwConvert(builder, length, type);
}

/// flang chooses an optional string with a select between two boxchars.
static void splitSelect(Rewriter *rewriter, const LoweredValue *value,
                        MlirOperation select, MlirValue *pieces,
                        unsigned depth) {
  MlirValue otherwise[2] = {{0}};
  splitPair(rewriter, value, mlirOperationGetOperand(select, 1), pieces, depth);
  splitPair(rewriter, value, mlirOperationGetOperand(select, 2), otherwise,
            depth);
  for (size_t i = 0; i < minOf(value->numPieces, 2); ++i)
    pieces[i] =
        BUILD(&rewriter->builder, OP_SELECT, .results = {value->pieces[i].type},
              .operands = {mlirOperationGetOperand(select, 0), pieces[i],
                           otherwise[i]});
}

static void splitTuple(Rewriter *rewriter, MlirValue source, size_t count,
                       MlirValue *pieces) {
  Leaves leaves;
  rwFindPairLeaves(mlirValueGetType(source), &leaves);
  leaves.count = count;
  rwReadLeaves(&rewriter->builder, source, &leaves);
  for (size_t i = 0; i < count; ++i) {
    const Operand *leaf = &leaves.operands[i];
    if (leaf->value.ptr)
      pieces[i] = leaf->value;
    else if (leaf->bits)
      pieces[i] = rwConstant(&rewriter->builder, leaf->type, leaf->bits);
    else
      pieces[i] =
          BUILD(&rewriter->builder, OP_ZERO_BITS, .results = {leaf->type});
  }
}

static void splitPair(Rewriter *rewriter, const LoweredValue *value,
                      MlirValue source, MlirValue *pieces, unsigned depth) {
  Builder *builder = &rewriter->builder;
  MlirType addressType = value->pieces[0].type;
  bool hasLength = value->numPieces == 2;
  MlirType lengthType =
      hasLength ? value->pieces[1].type : mlirIndexTypeGet(builder->context);
  const Arrival *arrival = rwArrivalOf(rewriter, source);
  MlirOperation op = definitionOf(source);
  OpKind kind = rwKindOf(builder, op);
  if (arrival) {
    pieces[0] = arrival->pieces[0];
    pieces[1] = hasLength ? rwLengthOf(builder, arrival) : (MlirValue){0};
  } else if (kind == OP_EMBOXCHAR) {
    pieces[0] = mlirOperationGetOperand(op, 0);
    pieces[1] = mlirOperationGetOperand(op, 1);
  } else if (kind == OP_ABSENT) {
    pieces[0] = BUILD(builder, OP_ZERO_BITS, .results = {addressType});
    pieces[1] = hasLength ? rwConstant(builder, lengthType, 0) : (MlirValue){0};
  } else if (kind == OP_SELECT && depth < 2) {
    splitSelect(rewriter, value, op, pieces, depth + 1);
  } else if (firTypeIsABoxChar(value->type)) {
    pieces[0] =
        BUILD(builder, OP_UNBOXCHAR, .results = {addressType, lengthType},
              .operands = {source});
    pieces[1] = mlirOperationGetResult(definitionOf(pieces[0]), 1);
  } else {
    splitTuple(rewriter, source, hasLength ? 2 : 1, pieces);
  }
  pieces[0] = rwConvert(builder, pieces[0], addressType);
  if (hasLength)
    pieces[1] = convertLength(builder, pieces[1], lengthType);
}

void rwSplitPair(Rewriter *rewriter, const LoweredValue *value,
                 MlirValue source, MlirValue *pieces) {
  splitPair(rewriter, value, source, pieces, 0);
}
