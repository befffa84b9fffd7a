// flang checks the kinds in declarations, but not those of literals.
#include "Editor.h"
#include "Repairs.h"

static bool holdsX87(MlirType type) {
  while (type.ptr && !mlirTypeIsAFloat(type))
    type = mlirTypeIsAComplex(type)   ? mlirComplexTypeGetElementType(type)
           : firTypeIsASequence(type) ? firSequenceTypeGetElement(type)
                                      : firTypeGetPointee(type);
  return type.ptr && mlirFloatTypeGetWidth(type) == 80;
}

static bool checkLiteral(MlirOperation op, size_t name, void *editor) {
  (void)name;
  if (holdsX87(mlirValueGetType(resultOf(op))))
    refuse(editor, op, "there is no REAL(10)", "lacks the x87's format");
  return false;
}

void refuseX87Literals(Editor *editor) {
  MlirIdentifier names[] = {editor->builder.names[OP_CONSTANT],
                            editor->builder.names[OP_ADDRESS_OF]};
  firOperationVisitNamed(mlirModuleGetOperation(editor->module), names,
                         COUNT_OF(names), checkLiteral, editor);
}
