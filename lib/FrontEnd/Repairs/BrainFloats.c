// Several of LLVM's back ends crash on any computation with a REAL(3).
#include "Editor.h"
#include "Repairs.h"

static bool isBrainFloat(MlirType type) {
  if (mlirTypeIsAComplex(type))
    type = mlirComplexTypeGetElementType(type);
  return mlirTypeIsABF16(type);
}

static bool isOnlyCopied(const Editor *editor, MlirValue value) {
  for (MlirOpOperand use = mlirValueGetFirstUse(value); use.ptr;
       use = mlirOpOperandGetNextUse(use)) {
    OpKind kind = rwKindOf(&editor->builder, mlirOpOperandGetOwner(use));
    if (kind != OP_STORE && kind != OP_INSERT_VALUE &&
        kind != OP_INSERT_ON_RANGE && kind != OP_HAS_VALUE)
      return false;
  }
  return true;
}

enum { NUM_CONVERSIONS = 2 }; ///< The first of the names below.

static bool checkSource(MlirOperation op, size_t name, void *editor) {
  if (mlirOperationGetNumResults(op) == 1 &&
      isBrainFloat(mlirValueGetType(resultOf(op))) &&
      (name < NUM_CONVERSIONS || !isOnlyCopied(editor, resultOf(op))))
    refuse(editor, op, "a REAL(3) cannot be computed with",
           "lacks its format in LLVM");
  return false;
}

void refuseBrainFloats(Editor *editor) {
  const MlirIdentifier *all = editor->builder.names;
  MlirIdentifier names[] = {all[OP_CONVERT], all[OP_UITOFP], all[OP_LOAD],
                            all[OP_CONSTANT], all[OP_CALL]};
  firOperationVisitNamed(mlirModuleGetOperation(editor->module), names,
                         COUNT_OF(names), checkSource, editor);
}
