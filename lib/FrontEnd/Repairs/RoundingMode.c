// flang changes the rounding mode with llvm.set.rounding, on which several back
// ends crash, and which RISC-V's optimises wrongly. Most of them also take
// llvm.get.rounding for a constant.
#include "Editor.h"
#include "Repairs.h"

/// LLVM numbers the modes zero, nearest, up and down; C has nearest first.
static MlirValue renumber(Editor *editor, MlirValue mode) {
  MlirValue one = constantLike(editor, mode, 1);
  if (editor->target->spec.toolchain.roundsDownFirst)
    return combine(editor, OP_XORI, mode, one);
  MlirValue isDirected = combine(editor, OP_LLVM_LSHR, mode, one);
  return combine(editor, OP_XORI, mode,
                 combine(editor, OP_XORI, isDirected, one));
}

static MlirValue shift(Editor *editor, OpKind kind, MlirValue mode) {
  return combine(
      editor, kind, mode,
      constantLike(editor, mode, editor->target->spec.toolchain.roundingShift));
}

void roundThroughLibc(Editor *editor) {
  MlirType integer = integerType(&editor->builder, 32);
  Operations calls = findCalls(editor, "llvm.get.rounding");
  for (size_t i = 0; i < calls.count; ++i) {
    insertBefore(&editor->builder, calls.items[i]);
    MlirValue mode =
        resultOf(buildCall(editor, "fegetround", integer, NULL, 0));
    replaceResult(calls.items[i],
                  renumber(editor, shift(editor, OP_LLVM_LSHR, mode)));
  }
  calls = findCalls(editor, "llvm.set.rounding");
  for (size_t i = 0; i < calls.count; ++i) {
    insertBefore(&editor->builder, calls.items[i]);
    MlirValue mode =
        shift(editor, OP_LLVM_SHL,
              renumber(editor, mlirOperationGetOperand(calls.items[i], 0)));
    buildCall(editor, "fesetround", integer, &mode, 1);
    mlirOperationDestroy(calls.items[i]);
  }
}

/// The call of nearbyint that IEEE_RINT makes after `set`; or null.
static MlirOperation findRounding(const Editor *editor, MlirOperation set) {
  for (MlirOperation op = mlirOperationGetNextInBlock(set); op.ptr;
       op = mlirOperationGetNextInBlock(op)) {
    if (rwKindOf(&editor->builder, op) != OP_CALL)
      continue;
    MlirOperation callee = referentOf(editor, op, "callee");
    MlirStringRef name =
        callee.ptr ? stringOf(attributeOf(callee, "sym_name")) : str("");
    return hasPrefix(name, "llvm.nearbyint") ||
                   hasPrefix(name, "_FortranANearbyint")
               ? op
               : (MlirOperation){0};
  }
  return (MlirOperation){0};
}

/// IEEE_RINT must round as it is told to, even where no mode can be set.
static void roundByMode(Editor *editor, MlirOperation call, MlirValue mode) {
  static const char *const functions[] = {"trunc", "nearbyint", "ceil",
                                          "floor"};
  MlirValue real = mlirOperationGetOperand(call, 0);
  MlirType type = mlirValueGetType(real);
  MlirValue chosen = {0};
  insertBefore(&editor->builder, call);
  for (unsigned i = 0; i < COUNT_OF(functions); ++i) {
    const char *name = formatIn(editor->task, "llvm.%s.f%u", functions[i],
                                mlirFloatTypeGetWidth(type));
    MlirValue rounded = resultOf(buildCall(editor, name, type, &real, 1));
    MlirValue isChosen =
        compare(editor, EQUAL, mode, constantLike(editor, mode, i));
    chosen = i ? BUILD(&editor->builder, OP_SELECT, .results = {type},
                       .operands = {isChosen, rounded, chosen})
               : rounded;
  }
  replaceResult(call, chosen);
}

/// IEEE_SUPPORT_ROUNDING says that no other mode may be set.
void keepRounding(Editor *editor) {
  Operations calls = findCalls(editor, "llvm.set.rounding");
  // IEEE_RINT sets a mode, rounds, and sets the old one again.
  for (size_t i = 0; i < calls.count; ++i) {
    MlirOperation rounding = findRounding(editor, calls.items[i]);
    if (rounding.ptr)
      roundByMode(editor, rounding, mlirOperationGetOperand(calls.items[i], 0));
    mlirOperationDestroy(calls.items[i]);
  }
}
