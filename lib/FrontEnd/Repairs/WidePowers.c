// flang has no power with an INTEGER(16) operand, and would narrow both. Nor
// has it one of an UNSIGNED(8). Other powers that lose bits come through the
// same hook.
#include "Editor.h"
#include "Repairs.h"

static bool isWide(MlirValue value) {
  MlirType type = mlirValueGetType(value);
  return mlirTypeIsAInteger(type) && mlirIntegerTypeGetWidth(type) == 128;
}

/// Past 2**62, a real or a complex power is zero or infinite unless its base is
/// a unit. So the exponent's sign and low bits are all that still matter.
static MlirValue narrow(Editor *editor, MlirValue exponent) {
  Builder *builder = &editor->builder;
  MlirType type = integerType(builder, 64);
  MlirValue low = rwConvert(builder, exponent, type);
  MlirValue sign = rwConvert(builder,
                             combine(editor, OP_LLVM_LSHR, exponent,
                                     constantLike(editor, exponent, 127)),
                             type);
  MlirValue huge =
      combine(editor, OP_XORI,
              combine(editor, OP_LLVM_SHL, sign, constantLike(editor, low, 63)),
              constantLike(editor, low, INT64_C(1) << 62));
  huge = combine(editor, OP_XORI, huge,
                 combine(editor, OP_ANDI, low, constantLike(editor, low, 3)));
  MlirValue fits = compare(editor, EQUAL, exponent,
                           rwConvert(builder, low, mlirValueGetType(exponent)));
  return BUILD(builder, OP_SELECT, .results = {type},
               .operands = {fits, low, huge});
}

/// math.ipowi takes an exponent's top bit for a sign. An unsigned power repeats
/// after a quarter of its range, so that bit may be cleared if another stays
/// set.
static MlirValue withoutTopBit(Editor *editor, MlirValue exponent) {
  MlirValue one = constantLike(editor, exponent, 1);
  unsigned bits = mlirIntegerTypeGetWidth(mlirValueGetType(one));
  MlirValue top = combine(editor, OP_LLVM_LSHR, exponent,
                          constantLike(editor, one, bits - 1));
  MlirValue rest = combine(editor, OP_LLVM_LSHR,
                           combine(editor, OP_LLVM_SHL, exponent, one), one);
  return combine(
      editor, OP_LLVM_OR, rest,
      combine(editor, OP_LLVM_SHL, top, constantLike(editor, one, bits - 2)));
}

/// On Windows, LLVM makes the exponent a real of the base's kind and calls pow.
/// Past 2**24, a REAL(4) would lose its parity, and the power its sign.
static MlirValue raiseInDouble(Editor *editor, MlirValue base,
                               MlirValue exponent) {
  Builder *builder = &editor->builder;
  MlirType type = mlirValueGetType(base);
  if (editor->target->spec.platform != PLATFORM_WINDOWS ||
      !mlirTypeIsAFloat(type) || mlirFloatTypeGetWidth(type) > 32 ||
      mlirIntegerTypeGetWidth(mlirValueGetType(exponent)) != 32)
    return (MlirValue){0};
  base = rwConvert(builder, base, mlirF64TypeGet(builder->context));
  return rwConvert(builder, combine(editor, OP_FPOWI, base, exponent), type);
}

/// `type` is the result's. An UNSIGNED constant has the type of an integer.
static MlirValue raise(FlangPosition at, MlirType type, MlirValue base,
                       MlirValue *exponent, void *repairer) {
  MlirValue power = {0};
  if (!mlirTypeIsAInteger(mlirValueGetType(*exponent)))
    return power;
  Editor editor;
  openEditorAt(&editor, repairer, at);
  Builder *builder = &editor.builder;
  if ((isWide(base) && isWide(*exponent)) ||
      mlirTypeEqual(type, mlirIntegerTypeUnsignedGet(builder->context, 64))) {
    MlirType bits = integerType(builder, mlirIntegerTypeGetWidth(type));
    MlirValue count = rwConvert(builder, *exponent, bits);
    if (mlirIntegerTypeIsUnsigned(type))
      count = withoutTopBit(&editor, count);
    power = rwConvert(
        builder,
        combine(&editor, OP_IPOWI, rwConvert(builder, base, bits), count),
        type);
  } else {
    if (isWide(*exponent))
      *exponent = narrow(&editor, *exponent);
    power = raiseX87(&editor, base, *exponent);
    if (!power.ptr)
      power = raiseInDouble(&editor, base, *exponent);
  }
  closeEditor(&editor);
  return power;
}

void raiseWideIntegers(Repairer *repairer) { repairer->hooks.raise = raise; }
