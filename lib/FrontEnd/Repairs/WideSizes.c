// flang's descriptors and runtime calls have its host's 64-bit size_t built in.
#include "Editor.h"
#include "ImportSignatures.h"
#include "Repairs.h"

static bool isDescriptor(MlirType type) {
  return firTypeIsADescriptor(type) ||
         (firTypeIsAnAddress(type) && firTypeGetPointee(type).ptr &&
          firTypeIsADescriptor(firTypeGetPointee(type)));
}

/// FIR does not say which of the runtime's 64-bit integers are sizes.
static bool mayBeSize(MlirType type) {
  return isDescriptor(type) ||
         (mlirTypeIsAInteger(type) && mlirIntegerTypeGetWidth(type) == 64);
}

static bool hasAny(MlirType function, bool (*isSought)(MlirType)) {
  for (intptr_t i = 0; i < mlirFunctionTypeGetNumInputs(function); ++i)
    if (isSought(mlirFunctionTypeGetInput(function, i)))
      return true;
  return mlirFunctionTypeGetNumResults(function) &&
         isSought(mlirFunctionTypeGetResult(function, 0));
}

static bool checkOperation(MlirOperation op, size_t isFunction, void *editor) {
  static const char why[] = "has 32-bit sizes: flang's descriptors and runtime "
                            "calls have 64-bit ones built in";
  bool isDirect = !isFunction && hasAttribute(op, "callee");
  MlirOperation function = isDirect ? referentOf(editor, op, "callee") : op;
  if (!function.ptr || (isFunction && !entryBlockOf(op).ptr))
    return true;
  Procedure procedure = importCall(op);
  if (isNamed(function, "func.func"))
    procedure = importProcedure(function);
  else if (!isDirect)
    procedure.type = mlirValueGetType(mlirOperationGetOperand(op, 0));
  if (!procedure.type.ptr)
    return true;
  if (isDirect &&
      hasPrefix(stringOf(attributeOf(function, "sym_name")), "_Fortran") &&
      hasAny(procedure.type, mayBeSize))
    refuse(editor, op,
           "this needs a call to the Fortran runtime, which cannot be made",
           why);
  else if (procedure.isBindC && hasAny(procedure.type, isDescriptor))
    refuse(editor, op, "a descriptor cannot pass between Fortran and C", why);
  return true;
}

void refuseWideSizes(Editor *editor) {
  const MlirIdentifier *all = editor->builder.names;
  MlirIdentifier names[] = {all[OP_CALL], all[OP_FUNC]};
  firOperationVisitNamed(mlirModuleGetOperation(editor->module), names,
                         COUNT_OF(names), checkOperation, editor);
}
