// flang rounds to an INTEGER(8) with llvm.lround, which is a call of C's lround
// and so has only the bits of a long.
#include "Editor.h"
#include "Repairs.h"

void roundToLongLong(Editor *editor) {
  static const char *const reals[] = {"f32", "f64"};
  for (size_t i = 0; i < COUNT_OF(reals); ++i) {
    Operations calls = findCalls(
        editor, formatIn(editor->task, "llvm.lround.i64.%s", reals[i]));
    for (size_t j = 0; j < calls.count; ++j) {
      MlirOperation call = calls.items[j];
      MlirValue real = mlirOperationGetOperand(call, 0);
      insertBefore(&editor->builder, call);
      replaceResult(
          call,
          resultOf(buildCall(
              editor, formatIn(editor->task, "llvm.llround.i64.%s", reals[i]),
              mlirValueGetType(resultOf(call)), &real, 1)));
    }
  }
}
