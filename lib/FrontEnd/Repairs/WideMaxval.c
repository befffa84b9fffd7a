// When it optimises, flang writes MAXVAL out as a loop, and starts that from
// the low 64 bits of the least integer. For an INTEGER(16) those are zero.
#include "Editor.h"
#include "Repairs.h"

static void mendStart(Editor *editor, MlirBlock entry) {
  MlirType wide = integerType(&editor->builder, 128);
  for (MlirOperation op = mlirBlockGetFirstOperation(entry); op.ptr;
       op = mlirOperationGetNextInBlock(op)) {
    if (rwKindOf(&editor->builder, op) != OP_CONSTANT ||
        !mlirTypeEqual(mlirValueGetType(resultOf(op)), wide))
      continue;
    insertBefore(&editor->builder, op);
    replaceResult(op, combine(editor, OP_LLVM_SHL,
                              constantLike(editor, resultOf(op), 1),
                              constantLike(editor, resultOf(op), 127)));
    return;
  }
}

void mendWideMaxval(Editor *editor) {
  if (!findSymbol(editor, "_FortranAMaxvalInteger16").ptr)
    return;
  Operations functions = findOperations(editor, "func.func");
  for (size_t i = 0; i < functions.count; ++i)
    if (hasPrefix(stringOf(attributeOf(functions.items[i], "sym_name")),
                  "_FortranAMaxvalInteger16x"))
      mendStart(editor, entryBlockOf(functions.items[i]));
}
