#include "Forwarders.h"

const char *symbolOf(const Editor *editor, MlirOperation function) {
  return formatIn(editor->task, "%.*s",
                  SPELLED(stringOf(attributeOf(function, "sym_name"))));
}

MlirOperation addForwarder(Editor *editor, const char *name,
                           MlirOperation function, Interface interface) {
  Builder *builder = &editor->builder;
  size_t count = (size_t)mlirFunctionTypeGetNumInputs(interface.type);
  MlirType result = resultTypeOf(interface.type);
  MlirOperation forwarder = beginFunction(
      editor, name, result, inputsOf(editor, interface.type), count);
  builder->at.location = mlirOperationGetLocation(function);
  mlirOperationSetLocation(forwarder, builder->at.location);
  mlirOperationSetInherentAttributeByName(forwarder, str("arg_attrs"),
                                          interface.arguments);
  if (!hasAttribute(function, "fir.host_symbol"))
    mlirOperationSetDiscardableAttributeByName(
        forwarder, str("llvm.linkage"),
        mlirAttributeParseGet(builder->context,
                              str("#llvm.linkage<linkonce_odr>")));
  copyConventions(function, forwarder);
  MlirValue *operands = allocateIn(editor->task, count, sizeof *operands);
  for (size_t i = 0; i < count; ++i)
    operands[i] = argumentOf(editor, i);
  MlirValue saved = result.ptr && firTypeIsARecord(result)
                        ? buildTemporary(editor, result)
                        : (MlirValue){0};
  MlirOperation call =
      buildCall(editor, symbolOf(editor, function), result, operands, count);
  MlirValue value = result.ptr ? resultOf(call) : (MlirValue){0};
  if (saved.ptr) {
    MlirOperationState state =
        mlirOperationStateGet(str("fir.save_result"), builder->at.location);
    MlirNamedAttribute segments = named(
        builder, "operandSegmentSizes",
        mlirDenseI32ArrayGet(builder->context, 4, (int32_t[]){1, 1, 0, 0}));
    mlirOperationStateAddAttributes(&state, 1, &segments);
    mlirOperationStateAddOperands(&state, 2, (MlirValue[]){value, saved});
    mlirBlockAppendOwnedOperation(builder->at.block,
                                  mlirOperationCreate(&state));
    value = BUILD(builder, OP_LOAD, .results = {result}, .operands = {saved});
  }
  BUILD(builder, OP_RETURN, .operands = {value});
  return forwarder;
}

/// The value that `value` is a form of, one step back; else null.
static MlirValue sourceOf(const Builder *builder, MlirValue value) {
  OpKind kind = rwKindOf(builder, definitionOf(value));
  if (kind != OP_CONVERT && kind != OP_EMBOXPROC && kind != OP_BOX_ADDR &&
      kind != OP_EXTRACT_VALUE)
    return (MlirValue){0};
  MlirValue source = mlirOperationGetOperand(definitionOf(value), 0);
  if (kind != OP_EXTRACT_VALUE)
    return source;
  // A character function comes with its length.
  for (; isDefinedBy(builder, source, OP_INSERT_VALUE);
       source = mlirOperationGetOperand(definitionOf(source), 0)) {
    MlirValue member = mlirOperationGetOperand(definitionOf(source), 1);
    if (firTypeIsABoxProc(mlirValueGetType(member)))
      return mlirTypeEqual(mlirValueGetType(member), mlirValueGetType(value))
                 ? member
                 : (MlirValue){0};
  }
  return (MlirValue){0};
}

MlirOperation functionIn(const Editor *editor, MlirValue value) {
  while (sourceOf(&editor->builder, value).ptr)
    value = sourceOf(&editor->builder, value);
  return isDefinedBy(&editor->builder, value, OP_ADDRESS_OF) &&
                 mlirTypeIsAFunction(mlirValueGetType(value))
             ? referentOf(editor, definitionOf(value), "symbol")
             : (MlirOperation){0};
}

MlirValue rebuildAddress(Editor *editor, MlirValue value, const char *symbol) {
  Builder *builder = &editor->builder;
  MlirValue source = sourceOf(builder, value);
  if (!source.ptr)
    return addressOf(editor, symbol, mlirValueGetType(value));
  source = rebuildAddress(editor, source, symbol);
  if (isDefinedBy(builder, value, OP_EXTRACT_VALUE))
    return source;
  MlirOperation copy = mlirOperationClone(definitionOf(value));
  mlirBlockInsertOwnedOperationBefore(builder->at.block, builder->at.before,
                                      copy);
  mlirOperationSetOperand(copy, 0, source);
  return resultOf(copy);
}

/// Whether `op` is in a type's table of bindings, or of final and I/O
/// procedures.
static bool isInTable(const Editor *editor, MlirOperation op) {
  MlirOperation parent = mlirOperationGetParentOperation(op);
  const char *name =
      isNamed(parent, "fir.global") ? symbolOf(editor, parent) : "";
  return strstr(name, "E.v.") || strstr(name, "E.s.");
}

Uses findRuntimeUses(Editor *editor) {
  Uses uses = {0};
  Operations all = findOperations(editor, "fir.insert_value");
  for (MlirOperation *op = all.items; op < all.items + all.count; ++op) {
    MlirValue value = mlirOperationGetOperand(*op, 1);
    // Defined I/O that is not type-bound has a table of bare addresses.
    bool isBare = firTypeIsAnAddress(mlirValueGetType(value)) &&
                  isDefinedBy(&editor->builder,
                              withoutConversions(editor, value), OP_ADDRESS_OF);
    if (functionIn(editor, value).ptr && (isBare || isInTable(editor, *op)))
      APPEND(editor->task, &uses, (Use){*op, 1});
  }
  all = findOperations(editor, "fir.call");
  for (MlirOperation *op = all.items; op < all.items + all.count; ++op) {
    MlirOperation callee = referentOf(editor, *op, "callee");
    const char *name = callee.ptr && hasAttribute(callee, "fir.runtime")
                           ? symbolOf(editor, callee)
                           : "";
    for (intptr_t i = 0;
         startsWith(name, "_Fortran") && strstr(name, "Reduce") &&
         i < mlirOperationGetNumOperands(*op);
         ++i)
      if (mlirTypeIsAFunction(
              mlirValueGetType(mlirOperationGetOperand(*op, i))))
        APPEND(editor->task, &uses, (Use){*op, i});
  }
  return uses;
}

void refuseCalleePops(Editor *editor) {
  Uses uses = findRuntimeUses(editor);
  for (const Use *use = uses.items; use < uses.items + uses.count; ++use) {
    MlirOperation function =
        functionIn(editor, mlirOperationGetOperand(use->op, use->operand));
    if (function.ptr && hasAttribute(function, "CConv"))
      refuseAt(editor, function,
               "a STDCALL or FASTCALL procedure cannot be type-bound, or be "
               "used by REDUCE or defined I/O");
  }
}
