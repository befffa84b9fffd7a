// flang converts an UNSIGNED to a real as if it had a sign, and cannot convert
// between its two reals of 16 bits. LLVM cannot between a REAL(3) and 128 bits,
// nor on every target between a wide integer and 16 bits.
#include "Editor.h"
#include "Repairs.h"

static MlirType partOf(MlirType type) {
  return mlirTypeIsAComplex(type) ? mlirComplexTypeGetElementType(type) : type;
}

/// By its bits, or LLVM would join this conversion with the next.
static MlirValue brainToSingle(Builder *builder, MlirValue value) {
  MlirType word = integerType(builder, 32);
  MlirValue bits =
      BUILD(builder, OP_LLVM_BITCAST, .results = {integerType(builder, 16)},
            .operands = {value});
  bits = BUILD(builder, OP_LLVM_SHL, .results = {word},
               .operands = {rwConvert(builder, bits, word),
                            rwConstant(builder, word, 16)});
  return BUILD(builder, OP_LLVM_BITCAST,
               .results = {mlirF32TypeGet(builder->context)},
               .operands = {bits});
}

static MlirValue brainToQuad(Builder *builder, MlirValue value, MlirType to) {
  if (!mlirTypeIsAComplex(to))
    return rwConvert(builder, brainToSingle(builder, value), to);
  MlirValue parts[2];
  for (unsigned i = 0; i < 2; ++i) {
    MlirAttribute index = integerAttribute(builder, 32, i);
    MlirValue part =
        BUILD(builder, OP_EXTRACT_VALUE,
              .results = {partOf(mlirValueGetType(value))}, .operands = {value},
              .attributes = {
                  {"coor", mlirArrayAttrGet(builder->context, 1, &index)}});
    parts[i] = brainToQuad(builder, part, partOf(to));
  }
  return BUILD(builder, OP_COMPLEX_CREATE, .results = {to},
               .operands = {parts[0], parts[1]});
}

/// Gives an integer that a REAL(8) holds exactly, and that rounds to 16 bits as
/// `value` does: the last bit that it keeps is set if any that it drops was.
static MlirValue shorten(Editor *editor, MlirValue value) {
  MlirType type = mlirValueGetType(value);
  int width = (int)mlirIntegerTypeGetWidth(type);
  MlirValue x = rwConvert(&editor->builder, value,
                          integerType(&editor->builder, (unsigned)width));
  MlirValue one = constantLike(editor, x, 1);
  for (int dropped = 40; dropped + 13 < width; dropped += 40) {
    MlirValue shift = constantLike(editor, x, dropped);
    MlirValue last = combine(editor, OP_LLVM_SHL, one, shift);
    MlirValue mask = combine(editor, OP_SUBI, last, one);
    MlirValue low = combine(editor, OP_ANDI, x, mask);
    MlirValue carry =
        combine(editor, OP_ANDI, combine(editor, OP_ADDI, low, mask), last);
    MlirValue odd =
        combine(editor, OP_LLVM_OR, combine(editor, OP_SUBI, x, low), carry);
    MlirValue limit =
        combine(editor, OP_LLVM_SHL, last, constantLike(editor, x, 12));
    MlirValue isSmall =
        compare(editor, BELOW, combine(editor, OP_ADDI, x, limit),
                combine(editor, OP_ADDI, limit, limit));
    x = selectValue(editor, isSmall, x, odd);
  }
  return rwConvert(&editor->builder, x, type);
}

/// GlobalISel would fill the integer's upper half with zeros.
static bool isHalfToWide(MlirType from, MlirType to) {
  return mlirTypeIsAF16(from) && mlirTypeIsAInteger(to) &&
         mlirIntegerTypeIsSignless(to) && mlirIntegerTypeGetWidth(to) > 64;
}

/// Null if flang's own conversion is right.
static MlirValue convert(Editor *editor, MlirValue value, MlirType to) {
  Builder *builder = &editor->builder;
  MlirType from = mlirValueGetType(value);
  if (isHalfToWide(from, to))
    return rwConvert(builder,
                     rwConvert(builder, value, integerType(builder, 32)), to);
  if (mlirTypeIsAInteger(from) && mlirIntegerTypeGetWidth(from) >= 64 &&
      isHalf(to)) {
    MlirType wide = mlirF64TypeGet(builder->context);
    value = shorten(editor, value);
    MlirValue own = convert(editor, value, wide);
    return rwConvert(builder, own.ptr ? own : rwConvert(builder, value, wide),
                     to);
  }
  if (mlirTypeIsAInteger(from) && mlirIntegerTypeIsUnsigned(from) &&
      mlirTypeIsAFloat(to)) {
    MlirType bits = integerType(builder, mlirIntegerTypeGetWidth(from));
    return BUILD(builder, OP_UITOFP, .results = {to},
                 .operands = {rwConvert(builder, value, bits)});
  }
  if (mlirTypeIsABF16(partOf(from)) && mlirFloatTypeGetWidth(partOf(to)) == 128)
    return brainToQuad(builder, value, to);
  if (!isHalf(partOf(from)) || !isHalf(partOf(to)) || mlirTypeEqual(from, to))
    return (MlirValue){0};
  MlirType single = mlirF32TypeGet(builder->context);
  if (mlirTypeIsAComplex(to))
    single = mlirComplexTypeGet(single);
  return rwConvert(builder, rwConvert(builder, value, single), to);
}

void mendConversions(Editor *editor) {
  Operations all = findOperations(editor, "fir.convert");
  for (size_t i = 0; i < all.count; ++i) {
    MlirOperation op = all.items[i];
    MlirType to = mlirValueGetType(resultOf(op));
    MlirValue operand = mlirOperationGetOperand(op, 0);
    if (!mlirTypeIsAFloat(partOf(to)) &&
        !isHalfToWide(mlirValueGetType(operand), to))
      continue;
    insertBefore(&editor->builder, op);
    MlirValue value = convert(editor, operand, to);
    if (value.ptr)
      replaceResult(op, value);
  }
}
