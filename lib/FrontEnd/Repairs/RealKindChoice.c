// At run time, SELECTED_REAL_KIND offers kind 16 wherever C's long double is
// wider than a double, whether or not it is binary128.
#include "Editor.h"
#include "Repairs.h"

void chooseAmongOwnKinds(Editor *editor) {
  Operations calls = findCalls(editor, "_FortranASelectedRealKind");
  for (size_t i = 0; i < calls.count; ++i) {
    MlirOperation call = calls.items[i];
    size_t count = (size_t)mlirOperationGetNumOperands(call);
    MlirValue *operands = allocateIn(editor->task, count + 1, sizeof *operands);
    for (size_t j = 0; j < count; ++j)
      operands[j] = mlirOperationGetOperand(call, (intptr_t)j);
    insertBefore(&editor->builder, call);
    // A set of the kinds that it may choose.
    operands[count] = constantLike(editor, resultOf(call), ~(1 << 16));
    replaceResult(call,
                  resultOf(buildCall(editor, "_FortranASelectedRealKindMasked",
                                     mlirValueGetType(resultOf(call)), operands,
                                     count + 1)));
  }
}
