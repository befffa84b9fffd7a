// The function that flang writes for an IDIM that is passed or pointed to tests
// the sign of X - Y, which may overflow where X is the lesser.
#include "Editor.h"
#include "Repairs.h"

static void mendDifference(Editor *editor, MlirOperation function) {
  Builder *builder = &editor->builder;
  MlirOperation op = mlirBlockGetFirstOperation(entryBlockOf(function));
  for (; op.ptr; op = mlirOperationGetNextInBlock(op)) {
    if (rwKindOf(builder, op) != OP_SUBI)
      continue;
    MlirValue x = mlirOperationGetOperand(op, 0);
    MlirValue y = mlirOperationGetOperand(op, 1);
    insertBefore(builder, op);
    mlirOperationSetOperand(
        op, 0,
        BUILD(builder, OP_SELECT, .results = {mlirValueGetType(x)},
              .operands = {compare(editor, LESS, x, y), y, x}));
  }
}

void mendPassedDim(Editor *editor) {
  static const char *const names[] = {"fir.dim.i32.ref_i32.ref_i32",
                                      "fir.dim.i64.ref_i64.ref_i64"};
  for (size_t i = 0; i < COUNT_OF(names); ++i) {
    MlirOperation function = findSymbol(editor, names[i]);
    if (function.ptr)
      mendDifference(editor, function);
  }
}
