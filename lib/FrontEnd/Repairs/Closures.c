#include "Closures.h"

#include "ClosureTable.h"
#include "ImportSignatures.h"

/// The procedures of a pool differ only in the type of their link, which is
/// their last argument.
typedef struct Pool {
  size_t number;
  MlirType type;       ///< With a !fir.ref<i8> for the link.
  MlirOperation model; ///< One of them.
} Pool;

typedef struct PoolUse {
  Pool pool;
  MlirType link;
} PoolUse;

static const char *nameIn(Editor *editor, Pool pool, const char *role) {
  return formatIn(editor->task, "firabi.%s%zu", role, pool.number);
}

static MlirType byteAddress(const Editor *editor) {
  return firReferenceTypeGet(integerType(&editor->builder, 8));
}

static MlirValue wordOf(Editor *editor, MlirValue address) {
  return rwConvert(&editor->builder, address, editor->word);
}

static MlirValue wordFor(Editor *editor, const char *symbol) {
  return wordOf(editor, addressOf(editor, symbol, byteAddress(editor)));
}

/// Says of a function or an indirect call what its type does not.
static void mark(Editor *editor, MlirOperation op, Pool pool, bool hasLink) {
  MlirContext context = editor->builder.context;
  MlirAttribute bindC =
      mlirAttributeParseGet(context, str("#fir.proc_attrs<bind_c>"));
  copyConventions(pool.model, op);
  if (followsC(importProcedure(pool.model).rules))
    mlirOperationSetAttributeByName(
        op, str(isNamed(op, "fir.call") ? "procedure_attrs" : "fir.proc_attrs"),
        bindC);
  if (!hasLink)
    return;
  size_t count = numInputsOf(pool.type);
  MlirNamedAttribute link =
      named(&editor->builder, "fir.host_assoc", mlirUnitAttrGet(context));
  MlirAttribute *list = allocateIn(editor->task, count, sizeof *list);
  for (size_t i = 0; i < count; ++i)
    list[i] = mlirDictionaryAttrGet(context, i + 1 == count, &link);
  mlirOperationSetAttributeByName(
      op, str("arg_attrs"), mlirArrayAttrGet(context, (intptr_t)count, list));
}

static void beginForwarder(Editor *editor, Pool pool, const char *name,
                           bool hasLink) {
  mark(editor,
       beginFunction(editor, name, resultTypeOf(pool.type),
                     inputsOf(editor, pool.type),
                     numInputsOf(pool.type) - !hasLink),
       pool, hasLink);
}

/// Passes the function's own arguments on, with `link`; both are words.
static void forward(Editor *editor, Pool pool, MlirValue callee,
                    MlirValue link) {
  Builder *builder = &editor->builder;
  size_t count = numInputsOf(pool.type);
  MlirValue *operands = allocateIn(editor->task, count + 1, sizeof *operands);
  operands[0] = rwConvert(builder, callee, pool.type);
  for (size_t i = 1; i < count; ++i)
    operands[i] = argumentOf(editor, i - 1);
  operands[count] = rwConvert(builder, link, byteAddress(editor));
  MlirType result = resultTypeOf(pool.type);
  MlirOperation call = buildCall(editor, NULL, result, operands, count + 1);
  mark(editor, call, pool, true);
  BUILD(builder, OP_RETURN,
        .operands = {result.ptr ? resultOf(call) : (MlirValue){0}});
}

/// `result` may be null, and so may both operands.
static MlirOperation buildAssembly(Editor *editor, const char *text,
                                   const char *constraints, MlirType result,
                                   MlirValue first, MlirValue second) {
  Builder *builder = &editor->builder;
  BUILD(builder, OP_LLVM_INLINE_ASM, .results = {result},
        .operands = {first, second},
        .attributes = {
            {"asm_string", mlirStringAttrGet(builder->context, str(text))},
            {"constraints",
             mlirStringAttrGet(builder->context, str(constraints))}});
  MlirOperation op = mlirBlockGetFirstOperation(builder->at.block);
  while (mlirOperationGetNextInBlock(op).ptr)
    op = mlirOperationGetNextInBlock(op);
  mlirOperationSetAttributeByName(op, str("has_side_effects"),
                                  mlirUnitAttrGet(builder->context));
  return op;
}

static void defineDispatcher(Editor *editor, Pool pool) {
  const Stubs *stubs = editor->target->spec.toolchain.stubs;
  const char *fetch = stubs ? stubs->fetch : NULL;
  MlirValue none = {0};
  beginForwarder(editor, pool, nameIn(editor, pool, "dispatcher"), !fetch);
  MlirValue number = fetch ? resultOf(buildAssembly(
                                 editor, fetch, "=r",
                                 integerType(&editor->builder, 32), none, none))
                           : argumentOf(editor, numInputsOf(pool.type) - 1);
  number = wordOf(editor, number);
  MlirValue table = wordFor(editor, nameIn(editor, pool, "table"));
  MlirValue procedure = loadField(editor, table, number, ENTRY_PROCEDURE);
  forward(editor, pool, procedure,
          loadField(editor, table, number, ENTRY_LINK));
}

static void defineStubsInAssembly(Editor *editor, Pool pool,
                                  const Stubs *stubs) {
  Builder *builder = &editor->builder;
  MlirOperation function = beginFunction(editor, nameIn(editor, pool, "stubs"),
                                         (MlirType){0}, NULL, 0);
  MlirAttribute traits[] = {
      mlirStringAttrGet(builder->context, str("naked")),
      mlirStringAttrGet(builder->context, str("nounwind"))};
  mlirOperationSetAttributeByName(
      function, str("passthrough"),
      mlirArrayAttrGet(builder->context, COUNT_OF(traits), traits));
  mlirOperationSetAttributeByName(function, str("alignment"),
                                  integerAttribute(builder, 64, 16));
  MlirValue dispatcher = addressOf(editor, nameIn(editor, pool, "dispatcher"),
                                   byteAddress(editor));
  buildAssembly(
      editor, stubs->code, "X,i", (MlirType){0},
      rwConvert(builder, dispatcher, builder->pointer),
      rwConstant(builder, integerType(builder, 32), numEntriesOf(editor)));
  rwBuild(builder, OP_UNREACHABLE, &(OpParts){0});
}

static const char *nameOfStub(Editor *editor, Pool pool, unsigned number) {
  return formatIn(editor->task, "%s.%u", nameIn(editor, pool, "stub"), number);
}

static void defineStubsAsFunctions(Editor *editor, Pool pool) {
  Builder *builder = &editor->builder;
  for (unsigned i = 0; i < numEntriesOf(editor); ++i) {
    beginForwarder(editor, pool, nameOfStub(editor, pool, i), false);
    forward(editor, pool, wordFor(editor, nameIn(editor, pool, "dispatcher")),
            rwConstant(builder, editor->word, i));
  }
  beginFunction(editor, nameIn(editor, pool, "stubs"), editor->word,
                &editor->word, 1);
  MlirValue number = argumentOf(editor, 0);
  MlirValue chosen = number;
  for (unsigned i = 0; i < numEntriesOf(editor); ++i) {
    MlirValue isChosen =
        compare(editor, EQUAL, number, constantLike(editor, number, i));
    chosen = BUILD(builder, OP_SELECT, .results = {editor->word},
                   .operands = {isChosen,
                                wordFor(editor, nameOfStub(editor, pool, i)),
                                chosen});
  }
  BUILD(builder, OP_RETURN, .operands = {chosen});
}

static void definePool(Editor *editor, Pool pool) {
  Builder *builder = &editor->builder;
  Position saved = builder->at;
  if (!pool.number)
    defineTableFunctions(editor);
  MlirType table =
      firSequenceTypeGet(editor->word, INT64_C(2) * numEntriesOf(editor));
  beginGlobal(editor, nameIn(editor, pool, "table"), table);
  BUILD(builder, OP_HAS_VALUE,
        .operands = {BUILD(builder, OP_ZERO_BITS, .results = {table})});
  defineDispatcher(editor, pool);
  const Stubs *stubs = editor->target->spec.toolchain.stubs;
  if (stubs)
    defineStubsInAssembly(editor, pool, stubs);
  else
    defineStubsAsFunctions(editor, pool);
  builder->at = saved;
}

static Pool findPool(Editor *editor, Closures *closures,
                     MlirOperation function) {
  Procedure procedure = importProcedure(function);
  size_t count = numInputsOf(procedure.type);
  MlirType *inputs = inputsOf(editor, procedure.type);
  MlirType result = resultTypeOf(procedure.type);
  PoolUse use = {.link = inputs[count - 1]};
  inputs[count - 1] = byteAddress(editor);
  use.pool =
      (Pool){closures->numPools,
             mlirFunctionTypeGet(editor->builder.context, (intptr_t)count,
                                 inputs, result.ptr != NULL, &result),
             function};
  for (size_t i = 0; i < closures->count; ++i) {
    const PoolUse *other = &closures->items[i];
    Procedure model = importProcedure(other->pool.model);
    if (mlirTypeEqual(other->pool.type, use.pool.type) &&
        model.rules == procedure.rules &&
        model.convention == procedure.convention) {
      use.pool = other->pool;
      if (mlirTypeEqual(other->link, use.link))
        return use.pool;
    }
  }
  if (use.pool.number == closures->numPools) {
    definePool(editor, use.pool);
    ++closures->numPools;
  }
  APPEND(editor->task, closures, use);
  return use.pool;
}

MlirValue takeClosure(Editor *editor, Closures *closures,
                      MlirOperation procedure, MlirValue code, MlirValue link) {
  Pool pool = findPool(editor, closures, procedure);
  MlirValue operands[3];
  operands[0] = wordFor(editor, nameIn(editor, pool, "table"));
  operands[1] = wordOf(editor, link);
  operands[2] = wordOf(editor, code);
  MlirValue number =
      resultOf(buildCall(editor, TAKE_ENTRY, editor->word, operands, 3));
  const Stubs *stubs = editor->target->spec.toolchain.stubs;
  const char *name = nameIn(editor, pool, "stubs");
  if (!stubs)
    return resultOf(buildCall(editor, name, editor->word, &number, 1));
  MlirValue offset = combine(editor, OP_MULI, number,
                             constantLike(editor, number, stubs->size));
  return combine(editor, OP_ADDI, wordFor(editor, name), offset);
}

static void releaseOnReturn(Editor *editor, MlirOperation allocation,
                            Pool pool) {
  for (MlirBlock block =
           entryBlockOf(mlirOperationGetParentOperation(allocation));
       block.ptr; block = mlirBlockGetNextInRegion(block)) {
    MlirOperation last = mlirBlockGetTerminator(block);
    if (rwKindOf(&editor->builder, last) != OP_RETURN)
      continue;
    insertBefore(&editor->builder, last);
    MlirValue operands[2];
    operands[0] = wordFor(editor, nameIn(editor, pool, "table"));
    operands[1] = wordOf(editor, resultOf(allocation));
    buildCall(editor, RELEASE_ENTRIES, (MlirType){0}, operands, 2);
  }
}

void releaseInHosts(Editor *editor, const Closures *closures) {
  Operations allocations =
      closures->count ? findOperations(editor, "fir.alloca") : (Operations){0};
  for (size_t i = 0; i < allocations.count; ++i)
    for (size_t j = 0; j < closures->count; ++j)
      if (mlirTypeEqual(mlirValueGetType(resultOf(allocations.items[i])),
                        closures->items[j].link))
        releaseOnReturn(editor, allocations.items[i], closures->items[j].pool);
}
