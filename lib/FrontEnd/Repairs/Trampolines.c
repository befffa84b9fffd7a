// An internal procedure has an address only together with its host's variables.
// flang joins the two in a trampoline: code that it writes on the stack. Many
// targets cannot have those, and one that another internal procedure stores
// dies too soon. A closure from Closures.h takes its place.
#include "Closures.h"
#include "Repairs.h"

static bool isStored(const Editor *editor, MlirValue value) {
  for (MlirOpOperand use = mlirValueGetFirstUse(value);
       !mlirOpOperandIsNull(use); use = mlirOpOperandGetNextUse(use)) {
    MlirOperation user = mlirOpOperandGetOwner(use);
    OpKind kind = rwKindOf(&editor->builder, user);
    if (kind == OP_CONVERT ? isStored(editor, resultOf(user)) : !isCall(kind))
      return true;
  }
  return false;
}

/// flang makes a trampoline in two calls; the second gives its address.
static MlirOperation adjustmentOf(const Editor *editor, MlirOperation init) {
  MlirOperation adjust = findSymbol(editor, "llvm.adjust.trampoline");
  MlirOperation op = init;
  while (op.ptr && referentOf(editor, op, "callee").ptr != adjust.ptr)
    op = mlirOperationGetNextInBlock(op);
  return op;
}

static void replaceTrampoline(Editor *editor, Closures *closures,
                              MlirOperation init) {
  MlirOperation adjust = adjustmentOf(editor, init);
  MlirValue code = mlirOperationGetOperand(init, 1);
  MlirValue link = mlirOperationGetOperand(init, 2);
  MlirOperation address = definitionOf(withoutConversions(editor, code));
  MlirOperation procedure =
      address.ptr ? referentOf(editor, address, "symbol") : address;
  if (!procedure.ptr || !adjust.ptr) {
    refuse(editor, init, "this internal procedure cannot be an argument",
           "needs a closure for it");
    return;
  }
  if (editor->target->spec.toolchain.hasTrampolines &&
      (isDefinedBy(&editor->builder, withoutConversions(editor, link),
                   OP_ALLOCA) ||
       !isStored(editor, resultOf(adjust))))
    return;
  insertBefore(&editor->builder, adjust);
  MlirValue closure = takeClosure(editor, closures, procedure, code, link);
  replaceResult(adjust, rwConvert(&editor->builder, closure,
                                  mlirValueGetType(resultOf(adjust))));
  mlirOperationDestroy(init);
}

void replaceTrampolines(Editor *editor) {
  Operations calls = findCalls(editor, "llvm.init.trampoline");
  Closures closures = {0};
  for (size_t i = 0; i < calls.count; ++i)
    replaceTrampoline(editor, &closures, calls.items[i]);
  releaseInHosts(editor, &closures);
}
