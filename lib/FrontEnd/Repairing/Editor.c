#include "Editor.h"

#include "Locations.h"

void openEditor(Editor *editor, const Repairer *repairer, MlirContext context,
                MlirModule module) {
  static const char *const dialects[] = {"arith", "cf", "func", "llvm"};
  for (size_t i = 0; i < COUNT_OF(dialects); ++i)
    mlirContextGetOrLoadDialect(context, str(dialects[i]));
  *editor = (Editor){repairer->task, repairer->target, .module = module};
  if (!rwBuilderInit(&editor->builder, context))
    checkIn(editor->task, NULL);
  editor->word =
      integerType(&editor->builder,
                  UINT64_C(8) * firabiTargetGetPointerSize(editor->target));
  if (module.ptr)
    editor->symbols = mlirSymbolTableCreate(mlirModuleGetOperation(module));
}

void openEditorAt(Editor *editor, const Repairer *repairer, FlangPosition at) {
  openEditor(editor, repairer, mlirLocationGetContext(at.location),
             (MlirModule){0});
  editor->builder.at = (Position){at.location, at.block, at.before};
}

void closeEditor(Editor *editor) {
  if (editor->module.ptr)
    mlirSymbolTableDestroy(editor->symbols);
  rwBuilderDestroy(&editor->builder);
}

void refuseAt(Editor *editor, MlirOperation op, const char *text) {
  MlirLocation location = mlirOperationGetLocation(op);
  // One statement makes several operations.
  if (location.ptr != editor->refusal.ptr)
    tellAt(editor->task, SEVERITY_ERROR,
           placeOfLocation(editor->task, location), "%s", text);
  editor->refusal = location;
}

void refuse(Editor *editor, MlirOperation op, const char *what,
            const char *why) {
  refuseAt(editor, op,
           formatIn(editor->task, "%s on %s, which %s", what,
                    firabiTargetGetTriple(editor->target), why));
}

typedef struct Search {
  Task *task;
  Operations found;
} Search;

static bool noteOperation(MlirOperation op, size_t name, void *userData) {
  (void)name;
  Search *search = userData;
  APPEND(search->task, &search->found, op);
  return false;
}

Operations findOperations(Editor *editor, const char *name) {
  MlirIdentifier sought = mlirIdentifierGet(editor->builder.context, str(name));
  Search search = {.task = editor->task};
  firOperationVisitNamed(mlirModuleGetOperation(editor->module), &sought, 1,
                         noteOperation, &search);
  return search.found;
}

MlirOperation findSymbol(const Editor *editor, const char *name) {
  return mlirSymbolTableLookup(editor->symbols, str(name));
}

MlirOperation referentOf(const Editor *editor, MlirOperation op,
                         const char *attribute) {
  MlirAttribute symbol = attributeOf(op, attribute);
  return symbol.ptr
             ? mlirSymbolTableLookup(editor->symbols,
                                     mlirSymbolRefAttrGetRootReference(symbol))
             : (MlirOperation){0};
}

Operations findCalls(Editor *editor, const char *callee) {
  MlirOperation function = findSymbol(editor, callee);
  Operations all =
      function.ptr ? findOperations(editor, "fir.call") : (Operations){0};
  Operations calls = {0};
  for (size_t i = 0; i < all.count; ++i)
    if (referentOf(editor, all.items[i], "callee").ptr == function.ptr)
      APPEND(editor->task, &calls, all.items[i]);
  return calls;
}

MlirValue withoutConversions(const Editor *editor, MlirValue value) {
  while (isDefinedBy(&editor->builder, value, OP_CONVERT))
    value = mlirOperationGetOperand(definitionOf(value), 0);
  return value;
}

static MlirAttribute string(const Editor *editor, const char *text) {
  return mlirStringAttrGet(editor->builder.context, str(text));
}

/// A function or a global, with an empty region.
static MlirOperation addSymbol(Editor *editor, const char *kind,
                               const MlirNamedAttribute *attributes,
                               size_t count) {
  MlirOperationState state = mlirOperationStateGet(
      str(kind), mlirLocationUnknownGet(editor->builder.context));
  MlirRegion region = mlirRegionCreate();
  mlirOperationStateAddOwnedRegions(&state, 1, &region);
  mlirOperationStateAddAttributes(&state, (intptr_t)count, attributes);
  MlirOperation op = mlirOperationCreate(&state);
  mlirSymbolTableInsert(editor->symbols, op);
  return op;
}

static void enter(Editor *editor, MlirOperation op, const MlirType *arguments,
                  size_t count) {
  MlirBlock entry = mlirBlockCreate(0, NULL, NULL);
  editor->builder.at = (Position){mlirOperationGetLocation(op), .block = entry};
  for (size_t i = 0; i < count; ++i)
    mlirBlockAddArgument(entry, arguments[i], editor->builder.at.location);
  mlirRegionAppendOwnedBlock(mlirOperationGetFirstRegion(op), entry);
}

MlirType *inputsOf(Editor *editor, MlirType function) {
  MlirType *inputs =
      allocateIn(editor->task, numInputsOf(function), sizeof *inputs);
  for (size_t i = 0; i < numInputsOf(function); ++i)
    inputs[i] = mlirFunctionTypeGetInput(function, (intptr_t)i);
  return inputs;
}

static MlirType functionType(const Editor *editor, MlirType result,
                             const MlirType *inputs, size_t count) {
  return mlirFunctionTypeGet(editor->builder.context, (intptr_t)count, inputs,
                             result.ptr != NULL, &result);
}

static MlirOperation addFunction(Editor *editor, const char *name,
                                 MlirType type, MlirNamedAttribute mark) {
  const Builder *builder = &editor->builder;
  MlirNamedAttribute attributes[] = {
      named(builder, "sym_name", string(editor, name)),
      named(builder, "sym_visibility", string(editor, "private")),
      named(builder, "function_type", mlirTypeAttrGet(type)), mark};
  return addSymbol(editor, "func.func", attributes, COUNT_OF(attributes));
}

MlirOperation beginFunction(Editor *editor, const char *name, MlirType result,
                            const MlirType *inputs, size_t count) {
  MlirOperation function =
      addFunction(editor, name, functionType(editor, result, inputs, count),
                  named(&editor->builder, "llvm.linkage",
                        mlirAttributeParseGet(editor->builder.context,
                                              str("#llvm.linkage<internal>"))));
  enter(editor, function, inputs, count);
  return function;
}

void beginGlobal(Editor *editor, const char *name, MlirType type) {
  const Builder *builder = &editor->builder;
  MlirNamedAttribute attributes[] = {
      named(builder, "sym_name", string(editor, name)),
      named(builder, "symref",
            mlirFlatSymbolRefAttrGet(builder->context, str(name))),
      named(builder, "type", mlirTypeAttrGet(type)),
      named(builder, "linkName", string(editor, "internal"))};
  enter(editor,
        addSymbol(editor, "fir.global", attributes, COUNT_OF(attributes)), NULL,
        0);
}

MlirBlock addBlock(Editor *editor, MlirType argument) {
  const Position *at = &editor->builder.at;
  MlirBlock block =
      mlirBlockCreate(argument.ptr != NULL, &argument, &at->location);
  mlirRegionAppendOwnedBlock(mlirBlockGetParentRegion(at->block), block);
  return block;
}

static MlirOperation insert(Editor *editor, MlirOperationState *state) {
  MlirOperation op = mlirOperationCreate(state);
  mlirBlockInsertOwnedOperationBefore(editor->builder.at.block,
                                      editor->builder.at.before, op);
  return op;
}

void branch(Editor *editor, MlirBlock to, MlirValue value) {
  MlirOperationState state =
      mlirOperationStateGet(str("cf.br"), editor->builder.at.location);
  mlirOperationStateAddOperands(&state, value.ptr != NULL, &value);
  mlirOperationStateAddSuccessors(&state, 1, &to);
  insert(editor, &state);
}

void branchIf(Editor *editor, MlirValue condition, MlirBlock to,
              MlirValue value) {
  MlirBlock successors[] = {to, addBlock(editor, (MlirType){0})};
  int32_t counts[] = {1, value.ptr != NULL, 0};
  MlirNamedAttribute segments =
      named(&editor->builder, "operandSegmentSizes",
            mlirDenseI32ArrayGet(editor->builder.context, 3, counts));
  MlirOperationState state =
      mlirOperationStateGet(str("cf.cond_br"), editor->builder.at.location);
  mlirOperationStateAddOperands(&state, 1 + counts[1],
                                (MlirValue[]){condition, value});
  mlirOperationStateAddSuccessors(&state, 2, successors);
  mlirOperationStateAddAttributes(&state, 1, &segments);
  insert(editor, &state);
  goTo(editor, successors[1]);
}

MlirValue compare(Editor *editor, Comparison how, MlirValue a, MlirValue b) {
  Builder *builder = &editor->builder;
  return BUILD(
      builder, OP_CMPI, .results = {integerType(builder, 1)},
      .operands = {a, b},
      .attributes = {{"predicate", integerAttribute(builder, 64, how)}});
}

MlirValue combine(Editor *editor, OpKind kind, MlirValue a, MlirValue b) {
  return BUILD(&editor->builder, kind, .results = {mlirValueGetType(a)},
               .operands = {a, b});
}

MlirValue selectValue(Editor *editor, MlirValue condition, MlirValue yes,
                      MlirValue no) {
  return BUILD(&editor->builder, OP_SELECT, .results = {mlirValueGetType(yes)},
               .operands = {condition, yes, no});
}

MlirValue constantLike(Editor *editor, MlirValue like, int64_t number) {
  MlirType type = mlirValueGetType(like);
  // MLIR would fill the upper bits with zeros.
  if (number < 0 && mlirTypeIsAInteger(type) &&
      mlirIntegerTypeGetWidth(type) > 64)
    return rwConvert(&editor->builder,
                     rwConstant(&editor->builder,
                                integerType(&editor->builder, 64),
                                (uint64_t)number),
                     type);
  return BUILD(&editor->builder, OP_CONSTANT, .results = {type},
               .attributes = {{"value", mlirIntegerAttrGet(type, number)}});
}

MlirValue addressOf(Editor *editor, const char *symbol, MlirType type) {
  return BUILD(
      &editor->builder, OP_ADDRESS_OF, .results = {type},
      .attributes = {{"symbol", mlirFlatSymbolRefAttrGet(
                                    editor->builder.context, str(symbol))}});
}

MlirValue addressOfText(Editor *editor, const char *text) {
  Builder *builder = &editor->builder;
  Position saved = builder->at;
  MlirType type =
      firCharacterTypeGet(builder->context, 1, (int64_t)strlen(text));
  const char *name = formatIn(editor->task, "firabi.text.%s", text);
  if (!findSymbol(editor, name).ptr) {
    beginGlobal(editor, name, type);
    MlirValue value = BUILD(
        builder, OP_STRING_LIT, .results = {type},
        .attributes = {{"value", string(editor, text)},
                       {"size", integerAttribute(builder, 64, strlen(text))}});
    BUILD(builder, OP_HAS_VALUE, .operands = {value});
  }
  builder->at = saved;
  return addressOf(editor, name, firReferenceTypeGet(type));
}

MlirValue addressAt(Editor *editor, MlirValue base, unsigned offset) {
  if (offset)
    base = combine(editor, OP_ADDI, base, constantLike(editor, base, offset));
  return rwConvert(&editor->builder, base, editor->builder.pointer);
}

MlirOperation buildCall(Editor *editor, const char *symbol, MlirType result,
                        const MlirValue *operands, size_t count) {
  Builder *builder = &editor->builder;
  MlirOperationState state =
      mlirOperationStateGet(str("fir.call"), builder->at.location);
  if (symbol) {
    MlirType *inputs = allocateIn(editor->task, count, sizeof *inputs);
    for (size_t i = 0; i < count; ++i)
      inputs[i] = mlirValueGetType(operands[i]);
    MlirType type = functionType(editor, result, inputs, count);
    MlirOperation function = findSymbol(editor, symbol);
    if (!function.ptr)
      function = addFunction(
          editor, symbol, type,
          named(builder, "fir.runtime", mlirUnitAttrGet(builder->context)));
    MlirAttribute declared = attributeOf(function, "function_type");
    MlirNamedAttribute callee =
        named(builder, "callee",
              mlirFlatSymbolRefAttrGet(builder->context, str(symbol)));
    if (declared.ptr && mlirTypeEqual(mlirTypeAttrGetValue(declared), type)) {
      mlirOperationStateAddAttributes(&state, 1, &callee);
    } else { // The program has an interface of its own to it.
      MlirValue address = addressOf(editor, symbol, type);
      mlirOperationStateAddOperands(&state, 1, &address);
    }
  }
  mlirOperationStateAddOperands(&state, (intptr_t)count, operands);
  mlirOperationStateAddResults(&state, result.ptr != NULL, &result);
  return insert(editor, &state);
}
