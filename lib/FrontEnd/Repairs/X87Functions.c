// flang computes a function or a power of a REAL(10) in binary128. The runtime
// has those functions only where there is a REAL(16), and on Windows, LLVM and
// libgcc disagree on how to pass a binary128 at all.
#include "Editor.h"
#include "Repairs.h"

#include <ctype.h>
#include <string.h>

/// From _FortranACAbsF128 to cabsl; NULL for a name of another form.
static const char *nameInC(Task *task, MlirStringRef name) {
  static const char prefix[] = "_FortranA";
  static const char suffix[] = "F128";
  size_t around = strlen(prefix) + strlen(suffix);
  if (name.length <= around || !hasPrefix(name, prefix) ||
      memcmp(name.data + name.length - strlen(suffix), suffix,
             strlen(suffix)) != 0)
    return NULL;
  size_t length = name.length - around;
  char *own = allocateIn(task, length + 2, 1);
  for (size_t i = 0; i < length; ++i)
    own[i] = (char)tolower(name.data[strlen(prefix) + i]);
  own[length] = 'l';
  // A long may have 32 bits or 64.
  return strcmp(own, "lroundl") ? own : "llroundl";
}

static bool isInteger(MlirValue value) {
  return mlirTypeIsAInteger(mlirValueGetType(value));
}

static bool isX87(MlirType type) {
  if (mlirTypeIsAComplex(type))
    type = mlirComplexTypeGetElementType(type);
  return mlirTypeIsAFloat(type) && mlirFloatTypeGetWidth(type) == 80;
}

/// Whether binary128 is only a detour. A flang that was built with libquadmath
/// makes the same calls for a true REAL(16).
static bool isDetour(const Editor *editor, MlirOperation call) {
  const Builder *builder = &editor->builder;
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(call); ++i) {
    MlirValue operand = mlirOperationGetOperand(call, i);
    if (!isInteger(operand) && !isDefinedBy(builder, operand, OP_CONVERT))
      return false;
  }
  for (MlirOpOperand use = mlirValueGetFirstUse(resultOf(call));
       use.ptr && !isInteger(resultOf(call));
       use = mlirOpOperandGetNextUse(use))
    if (rwKindOf(builder, mlirOpOperandGetOwner(use)) != OP_CONVERT)
      return false;
  return true;
}

static MlirType narrowed(const Editor *editor, MlirType type) {
  MlirType x87 = mlirTypeParseGet(editor->builder.context, str("f80"));
  return mlirTypeIsAComplex(type) ? mlirComplexTypeGet(x87) : x87;
}

/// The conversions on both sides stay, but to and from a long double.
static void callC(Editor *editor, MlirOperation call, const char *name) {
  Builder *builder = &editor->builder;
  insertBefore(builder, call);
  size_t count = (size_t)mlirOperationGetNumOperands(call);
  MlirValue *operands = allocateIn(editor->task, count, sizeof *operands);
  for (size_t i = 0; i < count; ++i) {
    operands[i] = mlirOperationGetOperand(call, (intptr_t)i);
    if (!isInteger(operands[i]))
      operands[i] = rwConvert(
          builder, mlirOperationGetOperand(definitionOf(operands[i]), 0),
          narrowed(editor, mlirValueGetType(operands[i])));
  }
  MlirType type = mlirValueGetType(resultOf(call));
  bool rounds = mlirTypeIsAInteger(type);
  MlirValue result = resultOf(buildCall(
      editor, name, rounds ? integerType(builder, 64) : narrowed(editor, type),
      operands, count));
  replaceResult(call, rounds ? rwConvert(builder, result, type) : result);
}

static MlirValue complexOne(Editor *editor, MlirType type) {
  Builder *builder = &editor->builder;
  MlirType part = mlirComplexTypeGetElementType(type);
  MlirValue parts[2];
  for (size_t i = 0; i < 2; ++i)
    parts[i] =
        rwConvert(builder, rwConstant(builder, editor->word, i == 0), part);
  return BUILD(builder, OP_COMPLEX_CREATE, .results = {type},
               .operands = {parts[0], parts[1]});
}

/// Adds a function that raises a complex to a whole power, by squaring.
static void addPower(Editor *editor, const char *name, MlirType type) {
  Builder *builder = &editor->builder;
  MlirType inputs[] = {type, integerType(builder, 64), integerType(builder, 1)};
  beginFunction(editor, name, type, inputs, COUNT_OF(inputs));
  MlirValue z = argumentOf(editor, 0);
  MlirValue n = argumentOf(editor, 1); // Its magnitude.
  MlirValue isNegative = argumentOf(editor, 2);
  MlirValue zero = constantLike(editor, n, 0);
  MlirValue one = constantLike(editor, n, 1);
  MlirValue no = constantLike(editor, isNegative, 0);
  MlirValue unit = complexOne(editor, type);
  MlirBlock exit = addBlock(editor, type);
  MlirBlock invert = addBlock(editor, (MlirType){0});
  branchIf(editor, isNegative, invert, (MlirValue){0});
  branchIf(editor, compare(editor, EQUAL, n, zero), exit, unit);
  branchIf(editor, compare(editor, EQUAL, n, one), exit, z);
  MlirValue halved[] = {combine(editor, OP_COMPLEX_MUL, z, z),
                        combine(editor, OP_LLVM_LSHR, n, one), no};
  MlirValue even = resultOf(buildCall(editor, name, type, halved, 3));
  branchIf(editor,
           compare(editor, EQUAL, combine(editor, OP_ANDI, n, one), zero), exit,
           even);
  branch(editor, exit, combine(editor, OP_COMPLEX_MUL, even, z));
  goTo(editor, invert);
  MlirValue positive =
      resultOf(buildCall(editor, name, type, (MlirValue[]){z, n, no}, 3));
  branch(editor, exit, combine(editor, OP_COMPLEX_DIV, unit, positive));
  goTo(editor, exit);
  BUILD(builder, OP_RETURN, .operands = {argumentOf(editor, 0)});
}

static void callPower(Editor *editor, MlirOperation power) {
  static const char name[] = "firabi.x87.power";
  Builder *builder = &editor->builder;
  MlirValue z = mlirOperationGetOperand(power, 0);
  if (!findSymbol(editor, name).ptr)
    addPower(editor, name, mlirValueGetType(z));
  insertBefore(builder, power);
  MlirValue n = rwConvert(builder, mlirOperationGetOperand(power, 1),
                          integerType(builder, 64));
  MlirValue isNegative =
      compare(editor, BELOW, constantLike(editor, n, INT64_MAX), n);
  MlirValue negated = combine(editor, OP_SUBI, constantLike(editor, n, 0), n);
  MlirValue operands[] = {z,
                          BUILD(builder, OP_SELECT,
                                .results = {mlirValueGetType(n)},
                                .operands = {isNegative, negated, n}),
                          isNegative};
  replaceResult(power, resultOf(buildCall(editor, name, mlirValueGetType(z),
                                          operands, COUNT_OF(operands))));
}

void computeWithLongDouble(Editor *editor) {
  Operations calls = findOperations(editor, "fir.call");
  for (size_t i = 0; i < calls.count; ++i) {
    MlirAttribute callee = attributeOf(calls.items[i], "callee");
    const char *name =
        callee.ptr
            ? nameInC(editor->task, mlirSymbolRefAttrGetLeafReference(callee))
            : NULL;
    if (!name || !isDetour(editor, calls.items[i]))
      continue;
    bool isBessel = *name == 'j' || *name == 'y';
    if (isBessel && editor->target->spec.platform == PLATFORM_WINDOWS)
      refuse(editor, calls.items[i],
             "there is no Bessel function of a REAL(10)",
             "has them only for a double");
    else
      callC(editor, calls.items[i], name);
  }
  Operations powers = findOperations(editor, "complex.powi");
  for (size_t i = 0; i < powers.count; ++i)
    if (isX87(mlirValueGetType(resultOf(powers.items[i]))))
      callPower(editor, powers.items[i]);
}

MlirValue raiseX87(Editor *editor, MlirValue base, MlirValue exponent) {
  MlirType type = mlirValueGetType(base);
  if (!isX87(type) || !isInteger(exponent))
    return (MlirValue){0};
  Builder *builder = &editor->builder;
  if (mlirIntegerTypeGetWidth(mlirValueGetType(exponent)) < 32)
    exponent = rwConvert(builder, exponent, integerType(builder, 32));
  return combine(editor, mlirTypeIsAComplex(type) ? OP_COMPLEX_POWI : OP_FPOWI,
                 base, exponent);
}
