// flang reads a LOGICAL into its first byte, and then widens that byte. A null
// value leaves the byte alone, which on a big-endian target is always zero.
#include "Editor.h"
#include "FIRTypes.h"
#include "Repairs.h"

void keepUnreadLogicals(Editor *editor) {
  Builder *builder = &editor->builder;
  Operations calls = findCalls(editor, "_FortranAioInputLogical");
  for (size_t i = 0; i < calls.count; ++i) {
    MlirOperation call = calls.items[i];
    MlirValue byte = mlirOperationGetOperand(call, 1);
    // The widening ends with a store to the variable.
    MlirOperation store = call;
    while (store.ptr && rwKindOf(builder, store) != OP_STORE)
      store = mlirOperationGetNextInBlock(store);
    if (!store.ptr) {
      refuse(editor, call, "this LOGICAL cannot be read", "is big-endian");
      continue;
    }
    MlirType type = mlirValueGetType(mlirOperationGetOperand(store, 0));
    insertBefore(builder, call);
    MlirValue old = BUILD(
        builder, OP_LOAD, .results = {type},
        .operands = {rwConvert(builder, byte, firReferenceTypeGet(type))});
    BUILD(builder, OP_STORE,
          .operands = {rwConvert(builder, old, integerType(builder, 1)), byte});
  }
}
