// flang changes the rounding mode with llvm.set.rounding, on which several back
// ends crash. Most of them also take llvm.get.rounding for a constant.
#include "Editor.h"
#include "Repairs.h"

/// LLVM numbers the modes zero, nearest, up and down; C has nearest first.
static MlirValue renumber(Editor *editor, MlirValue mode) {
  MlirValue one = constantLike(editor, mode, 1);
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

void refuseRounding(Editor *editor) {
  Operations calls = findCalls(editor, "llvm.set.rounding");
  for (size_t i = 0; i < calls.count; ++i)
    refuse(editor, calls.items[i], "the rounding mode cannot be set",
           "always rounds to nearest");
}
