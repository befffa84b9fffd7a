// To shift a vector, the runtime takes 64 bits of the shift, and adds a
// subscript to them. So it is given a small shift that has the same effect.
#include "Editor.h"
#include "Repairs.h"

enum { SOURCE = 1, SHIFT = 2 };

/// At least 1, so that it can divide.
static MlirValue lengthOf(Editor *editor, MlirValue vector, MlirValue like) {
  Builder *builder = &editor->builder;
  MlirType index = mlirIndexTypeGet(builder->context);
  MlirOperation bounds = definitionOf(BUILD(
      builder, OP_BOX_DIMS, .results = {index, index, index},
      .operands = {withoutConversions(editor, vector),
                   rwConvert(builder, constantLike(editor, like, 0), index)}));
  MlirValue extent = rwConvert(builder, mlirOperationGetResult(bounds, 1),
                               mlirValueGetType(like));
  return combine(editor, OP_MAXSI, extent, constantLike(editor, like, 1));
}

static void reduceShiftsOf(Editor *editor, const char *callee,
                           bool isCircular) {
  Builder *builder = &editor->builder;
  Operations calls = findCalls(editor, callee);
  for (size_t i = 0; i < calls.count; ++i) {
    MlirOperation call = calls.items[i];
    MlirValue given = mlirOperationGetOperand(call, SHIFT);
    MlirValue shift = isDefinedBy(builder, given, OP_CONVERT)
                          ? mlirOperationGetOperand(definitionOf(given), 0)
                          : given;
    MlirType type = mlirValueGetType(shift);
    if (!mlirTypeIsAInteger(type) || mlirIntegerTypeGetWidth(type) < 64)
      continue;
    insertBefore(builder, call);
    MlirValue length =
        lengthOf(editor, mlirOperationGetOperand(call, SOURCE), shift);
    if (isCircular)
      shift = combine(editor, OP_REMSI, shift, length);
    else
      shift = combine(
          editor, OP_MAXSI, combine(editor, OP_MINSI, shift, length),
          combine(editor, OP_SUBI, constantLike(editor, shift, 0), length));
    mlirOperationSetOperand(call, SHIFT,
                            rwConvert(builder, shift, mlirValueGetType(given)));
  }
}

void reduceShifts(Editor *editor) {
  reduceShiftsOf(editor, "_FortranACshiftVector", true);
  reduceShiftsOf(editor, "_FortranAEoshiftVector", false);
}
