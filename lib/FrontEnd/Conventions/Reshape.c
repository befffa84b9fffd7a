#include "Reshape.h"

#include "Marks.h"

static MlirType inputOf(MlirType function, size_t index) {
  return mlirFunctionTypeGetInput(function, (intptr_t)index);
}

static MlirAttribute markOf(const Shape *shape, size_t input,
                            const char *name) {
  return findIn(elementAt(shape->source.arguments, input), name);
}

/// flang moves it to the start of its function or OpenMP region.
MlirValue buildTemporary(Editor *editor, MlirType type) {
  Builder *builder = &editor->builder;
  return BUILD(builder, OP_ALLOCA, .results = {firReferenceTypeGet(type)},
               .attributes = {{"in_type", mlirTypeAttrGet(type)}});
}

static MlirValue load(Editor *editor, MlirValue address, MlirType type) {
  Builder *builder = &editor->builder;
  return BUILD(
      builder, OP_LOAD, .results = {type},
      .operands = {rwConvert(builder, address, firReferenceTypeGet(type))});
}

static MlirAttribute memberAt(const Builder *builder, int64_t index) {
  MlirAttribute step =
      mlirIntegerAttrGet(mlirIndexTypeGet(builder->context), index);
  return mlirArrayAttrGet(builder->context, 1, &step);
}

/// Part 0 of a string or a character procedure is its address, and part 1 its
/// length. Any other value is its own part 0.
static MlirValue partOf(Editor *editor, MlirValue value, int64_t part) {
  Builder *builder = &editor->builder;
  MlirType type = mlirValueGetType(value);
  if (firTypeIsABoxChar(type))
    return mlirOperationGetResult(
        definitionOf(BUILD(builder, OP_UNBOXCHAR,
                           .results = {addressOfString(type),
                                       mlirIndexTypeGet(builder->context)},
                           .operands = {value})),
        (intptr_t)part);
  if (!firTypeIsACharacterProcedureTuple(type))
    return value;
  return BUILD(builder, OP_EXTRACT_VALUE,
               .results = {mlirTupleTypeGetType(type, (intptr_t)part)},
               .operands = {value},
               .attributes = {{"coor", memberAt(builder, part)}});
}

/// The opposite of partOf.
static MlirValue joinParts(Editor *editor, MlirType type, MlirValue address,
                           MlirValue length) {
  Builder *builder = &editor->builder;
  if (firTypeIsABoxChar(type))
    return BUILD(
        builder, OP_EMBOXCHAR, .results = {type},
        .operands = {
            rwConvert(builder, address, addressOfString(type)),
            rwConvert(builder, length, mlirIndexTypeGet(builder->context))});
  if (!firTypeIsACharacterProcedureTuple(type))
    return rwConvert(builder, address, type);
  MlirValue parts[] = {
      address, rwConvert(builder, length, mlirTupleTypeGetType(type, 1))};
  MlirValue whole = BUILD(builder, OP_UNDEFINED, .results = {type});
  for (int i = 0; i < 2; ++i)
    whole = BUILD(builder, OP_INSERT_VALUE, .results = {type},
                  .operands = {whole, parts[i]},
                  .attributes = {{"coor", memberAt(builder, i)}});
  return whole;
}

static MlirValue markedLength(Editor *editor, const Shape *shape, size_t input,
                              MlirType type) {
  MlirAttribute length = markOf(shape, input, LENGTH_MARK);
  return rwConstant(&editor->builder, type,
                    length.ptr && mlirAttributeIsAInteger(length)
                        ? (uint64_t)mlirIntegerAttrGetValueInt(length)
                        : 0);
}

static MlirValue isPresent(Editor *editor, MlirValue address) {
  return BUILD(&editor->builder, OP_IS_PRESENT,
               .results = {integerType(&editor->builder, 1)},
               .operands = {address});
}

/// `flags` names the operation's attribute for them.
static void markConvention(Editor *editor, MlirOperation op, const Shape *shape,
                           const char *flags) {
  MlirContext context = editor->builder.context;
  mlirOperationSetDiscardableAttributeByName(
      op, str(CONVENTION_MARK),
      mlirStringAttrGet(context, str(shape->rules->name)));
  // flang's abstract-result pass leaves a record alone only under BIND(C).
  MlirType result = resultTypeOf(shape->type);
  if (result.ptr && firTypeIsARecord(result))
    mlirOperationSetAttributeByName(
        op, str(flags),
        mlirAttributeParseGet(context, str("#fir.proc_attrs<bind_c>")));
}

static MlirValue send(Editor *editor, const Shape *shape, size_t index,
                      MlirValue given) {
  FirabiArgument argument = shape->arguments[index];
  MlirType type = inputOf(shape->type, index);
  if (argument.purpose == FIRABI_PURPOSE_PRESENCE)
    return isPresent(editor, given);
  if (argument.purpose == FIRABI_PURPOSE_LENGTH &&
      markOf(shape, argument.dummy, LENGTH_MARK).ptr)
    return markedLength(editor, shape, argument.dummy, type);
  MlirValue part =
      partOf(editor, given, argument.purpose == FIRABI_PURPOSE_LENGTH);
  if (argument.purpose != FIRABI_PURPOSE_VALUE ||
      !markOf(shape, argument.dummy, VALUE_MARK).ptr)
    return rwConvert(&editor->builder, part, type);
  if (markOf(shape, argument.dummy, "fir.optional").ptr)
    part = selectValue(editor, isPresent(editor, part), part,
                       rwConvert(&editor->builder, buildTemporary(editor, type),
                                 mlirValueGetType(part)));
  return load(editor, part, type);
}

void reshapeCall(Editor *editor, MlirOperation call, const Shape *shape) {
  Builder *builder = &editor->builder;
  insertBefore(builder, call);
  size_t first = !hasAttribute(call, "callee");
  MlirType oldResult = resultTypeOf(shape->source.type);
  MlirType result = resultTypeOf(shape->type);
  MlirValue *operands =
      allocateIn(editor->task, shape->numArguments + 1, sizeof *operands);
  MlirValue *sent = operands + first;
  if (first)
    operands[0] =
        rwConvert(builder, mlirOperationGetOperand(call, 0), shape->type);
  for (size_t i = 0; i < shape->numArguments; ++i)
    sent[i] =
        shape->arguments[i].purpose == FIRABI_PURPOSE_RESULT_ADDRESS &&
                !firTypeIsABoxChar(oldResult)
            ? buildTemporary(editor, oldResult)
            : send(editor, shape, i,
                   mlirOperationGetOperand(
                       call, (intptr_t)(first + shape->arguments[i].dummy)));
  MlirOperation made = firBlockInsertOperationLike(
      builder->at.block, call, call, builder->at.location, result.ptr != NULL,
      &result, first + shape->numArguments, operands);
  mlirOperationRemoveDiscardableAttributeByName(made, str(ARGUMENTS_MARK));
  mlirOperationSetInherentAttributeByName(made, str("arg_attrs"),
                                          (MlirAttribute){0});
  markConvention(editor, made, shape, "procedure_attrs");
  if (!oldResult.ptr)
    mlirOperationDestroy(call);
  else if (result.ptr)
    replaceResult(call, rwConvert(builder, resultOf(made), oldResult));
  else if (firTypeIsABoxChar(oldResult))
    replaceResult(call, joinParts(editor, oldResult, sent[0], sent[1]));
  else
    replaceResult(call, load(editor, sent[0], oldResult));
}

/// The parameters that carry one of the source's inputs. Each may be null.
typedef struct Received {
  MlirValue main, length, presence;
} Received;

static MlirValue receive(Editor *editor, const Shape *shape, size_t input,
                         Received from) {
  Builder *builder = &editor->builder;
  MlirType type = inputOf(shape->source.type, input);
  if (markOf(shape, input, VALUE_MARK).ptr &&
      !firTypeIsAnAddress(mlirValueGetType(from.main))) {
    MlirValue value = from.main;
    from.main = buildTemporary(editor, mlirValueGetType(value));
    BUILD(builder, OP_STORE, .operands = {value, from.main});
  }
  if (markOf(shape, input, LENGTH_MARK).ptr)
    from.length = markedLength(editor, shape, input, integerType(builder, 64));
  if (!from.length.ptr && firTypeIsACharacterProcedureTuple(type))
    from.length = rwConstant(builder, integerType(builder, 64), 0);
  MlirValue whole = joinParts(editor, type, from.main, from.length);
  return from.presence.ptr
             ? selectValue(editor, from.presence, whole,
                           BUILD(builder, OP_ABSENT, .results = {type}))
             : whole;
}

/// `address` is that of a result which returns through memory, or null.
static void reshapeReturn(Editor *editor, MlirOperation op, const Shape *shape,
                          MlirValue address) {
  Builder *builder = &editor->builder;
  insertBefore(builder, op);
  MlirType type = resultTypeOf(shape->type);
  MlirValue value = mlirOperationGetNumOperands(op)
                        ? mlirOperationGetOperand(op, 0)
                        : (MlirValue){0};
  if (address.ptr)
    BUILD(builder, OP_STORE, .operands = {value, address});
  if (type.ptr)
    value = value.ptr ? rwConvert(builder, value, type)
                      : rwConstant(builder, type, 0);
  mlirOperationSetOperands(op, type.ptr != NULL, &value);
}

static void reshapeBody(Editor *editor, MlirOperation function,
                        const Shape *shape) {
  MlirBlock entry = entryBlockOf(function);
  size_t numOld = (size_t)mlirBlockGetNumArguments(entry);
  Received *received = allocateIn(editor->task, numOld + 1, sizeof *received);
  MlirValue resultAddress = {0};
  insertBefore(&editor->builder, mlirBlockGetFirstOperation(entry));
  editor->builder.at.location = mlirOperationGetLocation(function);
  for (size_t i = 0; i < shape->numArguments; ++i) {
    FirabiPurpose purpose = shape->arguments[i].purpose;
    Received *parts = &received[shape->arguments[i].dummy];
    *(purpose == FIRABI_PURPOSE_RESULT_ADDRESS &&
              !returnsString(shape->source.type)
          ? &resultAddress
      : purpose == FIRABI_PURPOSE_LENGTH   ? &parts->length
      : purpose == FIRABI_PURPOSE_PRESENCE ? &parts->presence
                                           : &parts->main) =
        mlirBlockAddArgument(entry, inputOf(shape->type, i),
                             editor->builder.at.location);
  }
  for (size_t i = 0; i < numOld; ++i)
    mlirValueReplaceAllUsesOfWith(mlirBlockGetArgument(entry, (intptr_t)i),
                                  receive(editor, shape, i, received[i]));
  firBlockEraseArguments(entry, 0, numOld);
  for (MlirBlock block = entry; block.ptr;
       block = mlirBlockGetNextInRegion(block))
    if (rwKindOf(&editor->builder, mlirBlockGetTerminator(block)) == OP_RETURN)
      reshapeReturn(editor, mlirBlockGetTerminator(block), shape,
                    resultAddress);
}

void reshapeFunction(Editor *editor, MlirOperation function,
                     const Shape *shape) {
  MlirContext context = editor->builder.context;
  markConvention(editor, function, shape, "fir.proc_attrs");
  if (mlirTypeEqual(shape->type, shape->source.type))
    return;
  MlirAttribute *list =
      allocateIn(editor->task, shape->numArguments, sizeof *list);
  for (size_t i = 0; i < shape->numArguments; ++i) {
    FirabiArgument argument = shape->arguments[i];
    list[i] =
        shape->source.arguments.ptr && argument.purpose <= FIRABI_PURPOSE_VALUE
            ? elementAt(shape->source.arguments, argument.dummy)
            : mlirDictionaryAttrGet(context, 0, NULL);
  }
  mlirOperationSetInherentAttributeByName(
      function, str("arg_attrs"),
      mlirArrayAttrGet(context, (intptr_t)shape->numArguments, list));
  mlirOperationSetInherentAttributeByName(function, str("res_attrs"),
                                          (MlirAttribute){0});
  mlirOperationSetInherentAttributeByName(function, str("function_type"),
                                          mlirTypeAttrGet(shape->type));
  if (entryBlockOf(function).ptr)
    reshapeBody(editor, function, shape);
}
