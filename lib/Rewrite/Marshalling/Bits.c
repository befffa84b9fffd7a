#include "Bits.h"

static bool isBit(MlirType type) {
  return mlirTypeIsAInteger(type) && mlirIntegerTypeGetWidth(type) == 1;
}

static MlirValue cast(Builder *builder, OpKind kind, MlirValue value,
                      MlirType type) {
  return mlirTypeEqual(mlirValueGetType(value), type)
             ? value
             : BUILD(builder, kind, .results = {type}, .operands = {value});
}

static MlirAttribute firstCoordinate(const Builder *builder) {
  MlirAttribute zero = integerAttribute(builder, 32, 0);
  return mlirArrayAttrGet(builder->context, 1, &zero);
}

/// The builtin vector with the same lanes as a !fir.vector.
static MlirType builtinVector(const Builder *builder, MlirType type) {
  MlirType lane = firVectorTypeGetElement(type);
  int64_t lanes = (int64_t)firVectorTypeGetLength(type);
  if (mlirTypeIsAInteger(lane))
    lane = integerType(builder, mlirIntegerTypeGetWidth(lane));
  return mlirVectorTypeGet(1, &lanes, lane);
}

MlirValue rwToBits(Builder *builder, const Operand *operand) {
  MlirType type = operand->type;
  MlirType bits = integerType(builder, 8 * operand->width);
  MlirValue value = operand->value;
  if (operand->isConstant)
    return rwConstant(builder, bits, operand->bits);
  if (firTypeIsAVector(type))
    value = rwConvert(builder, value, builtinVector(builder, type));
  if (mlirTypeIsAFloat(type) || mlirTypeIsAVector(mlirValueGetType(value)))
    return cast(builder, OP_LLVM_BITCAST, value, bits);
  if (firTypeIsACharacter(type))
    return BUILD(builder, OP_EXTRACT_VALUE, .results = {bits},
                 .operands = {value},
                 .attributes = {{"coor", firstCoordinate(builder)}});
  return isBit(type) ? cast(builder, OP_LLVM_ZEXT, value, bits)
                     : rwConvert(builder, value, bits);
}

MlirValue rwFromBits(Builder *builder, MlirValue bits, MlirType type) {
  if (firTypeIsAVector(type))
    return rwConvert(
        builder, rwFromBits(builder, bits, builtinVector(builder, type)), type);
  if (mlirTypeIsAFloat(type) || mlirTypeIsAVector(type))
    return cast(builder, OP_LLVM_BITCAST, bits, type);
  if (firTypeIsACharacter(type))
    return BUILD(
        builder, OP_INSERT_VALUE, .results = {type},
        .operands = {BUILD(builder, OP_UNDEFINED, .results = {type}), bits},
        .attributes = {{"coor", firstCoordinate(builder)}});
  return isBit(type) ? cast(builder, OP_LLVM_TRUNC, bits, type)
                     : rwConvert(builder, bits, type);
}

static MlirValue shift(Builder *builder, OpKind kind, MlirValue value,
                       uint64_t bytes) {
  MlirType type = mlirValueGetType(value);
  if (!bytes)
    return value;
  return BUILD(builder, kind, .results = {type},
               .operands = {value, rwConstant(builder, type, 8 * bytes)});
}

/// Where one operation or none turns a value into the same bytes of `type`.
static MlirValue convertDirectly(Builder *builder, const Operand *source,
                                 MlirType type) {
  MlirType own = source->type;
  bool isLogical = (firTypeIsALogical(own) && isBit(type)) ||
                   (isBit(own) && firTypeIsALogical(type));
  bool isAddress = (firTypeIsAnAddress(own) || mlirTypeIsAFunction(own)) &&
                   (firTypeIsAnAddress(type) || mlirTypeIsAFunction(type));
  return mlirTypeEqual(own, type) || isLogical || isAddress
             ? rwConvert(builder, source->value, type)
             : (MlirValue){0};
}

static MlirValue valueOfConstant(Builder *builder, const Operand *operand) {
  MlirType type = operand->type;
  if (mlirTypeIsAFloat(type) ||
      (mlirTypeIsAInteger(type) && mlirIntegerTypeIsSignless(type)))
    return rwConstant(builder, type, operand->bits);
  return rwFromBits(builder, rwToBits(builder, operand), type);
}

static const Operand *sourceOf(Filling filling, const Move *move) {
  return &filling.sources[move->member[otherSide(filling.to)]];
}

static MlirValue spellMove(Builder *builder, Filling filling, const Move *move,
                           const Operand *wanted) {
  const Operand *source = sourceOf(filling, move);
  MlirValue bits = rwToBits(builder, source);
  if (move->freezes && filling.to == IN_PIECES && !source->isConstant)
    bits = BUILD(builder, OP_LLVM_FREEZE, .results = {mlirValueGetType(bits)},
                 .operands = {bits});
  bits = shift(builder, OP_LLVM_LSHR, bits, move->shift[otherSide(filling.to)]);
  bits = cast(builder,
              source->width < wanted->width ? OP_LLVM_ZEXT : OP_LLVM_TRUNC,
              bits, integerType(builder, 8 * wanted->width));
  return shift(builder, OP_LLVM_SHL, bits, move->shift[filling.to]);
}

static bool foldConstants(Filling filling, Operand *wanted) {
  uint64_t bits = 0;
  if (wanted->width > 8)
    return false;
  for (const Move *move = filling.moves; move < filling.moves + filling.count;
       ++move) {
    const Operand *source = sourceOf(filling, move);
    unsigned below = move->shift[otherSide(filling.to)];
    if (source->value.ptr)
      return false;
    if (source->isConstant && below < 8)
      bits |= source->bits >> (8 * below) << (8 * move->shift[filling.to]);
  }
  wanted->isConstant = true;
  wanted->bits = bits;
  return true;
}

MlirValue rwFoldMoves(Builder *builder, Filling filling, Operand *wanted) {
  if (foldConstants(filling, wanted))
    return (MlirValue){0};
  MlirValue bits = {0};
  for (const Move *move = filling.moves; move < filling.moves + filling.count;
       ++move) {
    const Operand *source = sourceOf(filling, move);
    if (!source->value.ptr && !source->isConstant)
      continue;
    if (source->value.ptr && move->size == source->width &&
        move->size == wanted->width) {
      MlirValue direct = convertDirectly(builder, source, wanted->type);
      if (direct.ptr)
        return direct;
    }
    MlirValue moved = spellMove(builder, filling, move, wanted);
    bits = bits.ptr ? BUILD(builder, OP_LLVM_OR,
                            .results = {mlirValueGetType(moved)},
                            .operands = {bits, moved})
                    : moved;
  }
  if (!bits.ptr)
    bits = rwConstant(builder, integerType(builder, 8 * wanted->width), 0);
  return rwFromBits(builder, bits, wanted->type);
}

MlirValue rwSpellMoves(Builder *builder, Filling filling, Operand *wanted) {
  MlirValue value = rwFoldMoves(builder, filling, wanted);
  return value.ptr ? value : valueOfConstant(builder, wanted);
}
