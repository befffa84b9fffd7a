// flang converts an UNSIGNED to a real as if it had a sign, and cannot convert
// between its two reals of 16 bits. LLVM cannot between a REAL(3) and 128 bits.
#include "Editor.h"
#include "Repairs.h"

static MlirType partOf(MlirType type) {
  return mlirTypeIsAComplex(type) ? mlirComplexTypeGetElementType(type) : type;
}

static bool isHalf(MlirType type) {
  return mlirTypeIsAF16(type) || mlirTypeIsABF16(type);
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

/// Null if flang's own conversion is right.
static MlirValue convert(Builder *builder, MlirValue value, MlirType to) {
  MlirType from = mlirValueGetType(value);
  // LLVM has no library call for this one.
  if (mlirTypeIsAInteger(from) && mlirIntegerTypeGetWidth(from) > 64 &&
      mlirTypeIsABF16(to)) {
    MlirType wide = mlirF64TypeGet(builder->context);
    MlirValue own = convert(builder, value, wide);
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
    if (!mlirTypeIsAFloat(partOf(to)))
      continue;
    insertBefore(&editor->builder, op);
    MlirValue value =
        convert(&editor->builder, mlirOperationGetOperand(op, 0), to);
    if (value.ptr)
      replaceResult(op, value);
  }
}
