#include "ThunkTables.h"

#include "ImportSignatures.h"
#include "Inspect.h"
#include "Tool.h"

#include "mlir-c/Dialect/LLVM.h"

#include <stdlib.h>

enum { NUM_ENTRIES = 128 };

/// In this text, # stands for the table's number and $ for its size. The first
/// sweep of "find" looks for the link itself, and the second for a free entry.
static const char template[] =
    "fir.global internal @firabi.links# : !fir.array<$xi64> {\n"
    "  %none = fir.zero_bits !fir.array<$xi64>\n"
    "  fir.has_value %none : !fir.array<$xi64> }\n"
    "func.func private @firabi.entry#(%n: i32) -> !llvm.ptr {\n"
    "  %links = fir.address_of(@firabi.links#) : !fir.ref<!fir.array<$xi64>>\n"
    "  %first = fir.convert %links : (!fir.ref<!fir.array<$xi64>>) -> "
    "!llvm.ptr\n"
    "  %at = llvm.getelementptr %first[%n] : (!llvm.ptr, i32) -> !llvm.ptr, "
    "!llvm.ptr\n"
    "  return %at : !llvm.ptr }\n"
    "func.func private @firabi.link#(%n: i32) -> !llvm.ptr {\n"
    "  %at = fir.call @firabi.entry#(%n) : (i32) -> !llvm.ptr\n"
    "  %link = llvm.load %at : !llvm.ptr -> !llvm.ptr\n"
    "  return %link : !llvm.ptr }\n"
    "func.func private @firabi.swap#(%old: !llvm.ptr, %new: !llvm.ptr) -> i32 "
    "{\n"
    "  %zero = arith.constant 0 : i32\n"
    "  %one = arith.constant 1 : i32\n"
    "  %size = arith.constant $ : i32\n"
    "  cf.br ^test(%zero : i32)\n"
    "^test(%n: i32):\n"
    "  %isPast = arith.cmpi eq, %n, %size : i32\n"
    "  cf.cond_br %isPast, ^done, ^look\n"
    "^look:\n"
    "  %at = fir.call @firabi.entry#(%n) : (i32) -> !llvm.ptr\n"
    "  %next = arith.addi %n, %one : i32\n"
    "  %seen = llvm.load volatile %at : !llvm.ptr -> !llvm.ptr\n"
    "  %isOld = llvm.icmp \"eq\" %seen, %old : !llvm.ptr\n"
    "  cf.cond_br %isOld, ^swap, ^test(%next : i32)\n"
    "^swap:\n"
    "  %pair = llvm.cmpxchg %at, %old, %new seq_cst seq_cst : !llvm.ptr, "
    "!llvm.ptr\n"
    "  %won = llvm.extractvalue %pair[1] : !llvm.struct<(ptr, i1)>\n"
    "  cf.cond_br %won, ^done, ^test(%next : i32)\n"
    "^done:\n"
    "  return %n : i32 }\n"
    "func.func private @firabi.free#(%link: !llvm.ptr) {\n"
    "  %null = llvm.mlir.zero : !llvm.ptr\n"
    "  %n = fir.call @firabi.swap#(%link, %null) : (!llvm.ptr, !llvm.ptr) -> "
    "i32\n"
    "  return }\n"
    "func.func private @firabi.find#(%host: !fir.ref<i8>) -> i32 {\n"
    "  %link = fir.convert %host : (!fir.ref<i8>) -> !llvm.ptr\n"
    "  %null = llvm.mlir.zero : !llvm.ptr\n"
    "  %size = arith.constant $ : i32\n"
    "  %own = fir.call @firabi.swap#(%link, %link) : (!llvm.ptr, !llvm.ptr) -> "
    "i32\n"
    "  %isNew = arith.cmpi eq, %own, %size : i32\n"
    "  cf.cond_br %isNew, ^take, ^done(%own : i32)\n"
    "^take:\n"
    "  %taken = fir.call @firabi.swap#(%null, %link) : (!llvm.ptr, !llvm.ptr) "
    "-> i32\n"
    "  %isFull = arith.cmpi eq, %taken, %size : i32\n"
    "  cf.cond_br %isFull, ^full, ^done(%taken : i32)\n"
    "^full:\n"
    "  llvm.intr.trap\n"
    "  fir.unreachable\n"
    "^done(%n: i32):\n"
    "  return %n : i32 }\n"
    "func.func private @firabi.take#(%host: !fir.ref<i8>) -> !fir.ref<i8> {\n"
    "  %n = fir.call @firabi.find#(%host) : (!fir.ref<i8>) -> i32\n"
    "  %chosen0 = fir.zero_bits !fir.ref<i8>\n";

static char *spellTable(size_t number) {
  Text text = {0};
  FILE *out = checkMemory(open_memstream(&text.data, &text.length));
  for (const char *c = template; *c; ++c)
    if (*c == '#' || *c == '$')
      fprintf(out, "%zu", *c == '#' ? number : NUM_ENTRIES);
    else
      fputc(*c, out);
  for (int i = 0; i < NUM_ENTRIES; ++i)
    fprintf(
        out,
        "%%n%1$d = arith.constant %1$d : i32\n"
        "%%is%1$d = arith.cmpi eq, %%n, %%n%1$d : i32\n"
        "%%at%1$d = fir.address_of(@firabi.thunk%3$zu.%1$d) : !fir.ref<i8>\n"
        "%%chosen%2$d = arith.select %%is%1$d, %%at%1$d, %%chosen%1$d : "
        "!fir.ref<i8>\n",
        i, i + 1, number);
  fprintf(out, "return %%chosen%d : !fir.ref<i8> }\n", NUM_ENTRIES);
  fclose(out);
  return checkMemory(text.data);
}

static MlirAttribute symbolOf(MlirContext context, const char *role,
                              size_t number) {
  char *name = format("firabi.%s%zu", role, number);
  MlirAttribute symbol = mlirFlatSymbolRefAttrGet(context, str(name));
  free(name);
  return symbol;
}

MlirAttribute takerOfTable(MlirContext context, size_t number) {
  return symbolOf(context, "take", number);
}

/// Where operations go: before one, or else at the end of a block.
typedef struct Cursor {
  MlirLocation location;
  MlirBlock block;
  MlirOperation before;
} Cursor;

/// `result` may be null. Returns the operation.
static MlirOperation insert(Cursor cursor, const char *name, MlirType result,
                            const MlirValue *operands, intptr_t count) {
  MlirOperationState state = mlirOperationStateGet(str(name), cursor.location);
  mlirOperationStateAddOperands(&state, count, operands);
  mlirOperationStateAddResults(&state, result.ptr != NULL, &result);
  MlirOperation op = mlirOperationCreate(&state);
  mlirBlockInsertOwnedOperationBefore(cursor.block, cursor.before, op);
  return op;
}

static MlirOperation call(Cursor cursor, MlirAttribute callee, MlirType result,
                          const MlirValue *operands, intptr_t count) {
  MlirOperation op = insert(cursor, "fir.call", result, operands, count);
  mlirOperationSetInherentAttributeByName(op, str("callee"), callee);
  return op;
}

static MlirValue convert(Cursor cursor, MlirValue value, MlirType type) {
  return resultOf(insert(cursor, "fir.convert", type, &value, 1));
}

static void addInternal(MlirModule module, MlirOperation op) {
  if (isNamed(op, "func.func"))
    mlirOperationSetDiscardableAttributeByName(
        op, str("llvm.linkage"),
        mlirAttributeParseGet(mlirModuleGetContext(module),
                              str("#llvm.linkage<internal>")));
  mlirBlockAppendOwnedOperation(mlirModuleGetBody(module), op);
}

/// A thunk has the procedure's signature without the host link, which is last.
static void fillThunk(Cursor cursor, MlirOperation procedure, size_t number,
                      int entry) {
  MlirContext context = mlirOperationGetContext(procedure);
  MlirType type = importProcedure(procedure).type;
  intptr_t last = mlirFunctionTypeGetNumInputs(type) - 1;
  MlirValue *arguments =
      checkMemory(calloc((size_t)last + 1, sizeof *arguments));
  for (intptr_t i = 0; i < last; ++i)
    arguments[i] = mlirBlockGetArgument(cursor.block, i);
  MlirType i32 = mlirIntegerTypeGet(context, 32);
  MlirOperation constant = insert(cursor, "arith.constant", i32, NULL, 0);
  mlirOperationSetInherentAttributeByName(constant, str("value"),
                                          mlirIntegerAttrGet(i32, entry));
  MlirOperation link = call(cursor, symbolOf(context, "link", number),
                            mlirLLVMPointerTypeGet(context, 0),
                            (MlirValue[]){resultOf(constant)}, 1);
  arguments[last] =
      convert(cursor, resultOf(link), mlirFunctionTypeGetInput(type, last));
  intptr_t numResults = mlirFunctionTypeGetNumResults(type);
  MlirOperation forwarded =
      call(cursor,
           mlirFlatSymbolRefAttrGet(
               context, stringOf(attributeOf(procedure, "sym_name"))),
           numResults ? mlirFunctionTypeGetResult(type, 0) : (MlirType){0},
           arguments, last + 1);
  MlirValue result = numResults ? resultOf(forwarded) : (MlirValue){0};
  insert(cursor, "func.return", (MlirType){0}, &result, numResults);
  free(arguments);
}

static void addThunk(MlirModule module, MlirOperation procedure, size_t number,
                     int entry) {
  MlirContext context = mlirModuleGetContext(module);
  Procedure own = importProcedure(procedure);
  intptr_t count = mlirFunctionTypeGetNumInputs(own.type) - 1;
  intptr_t numResults = mlirFunctionTypeGetNumResults(own.type);
  MlirType result =
      numResults ? mlirFunctionTypeGetResult(own.type, 0) : (MlirType){0};
  MlirType *inputs = checkMemory(calloc((size_t)count + 1, sizeof *inputs));
  Cursor cursor = {.location = mlirLocationUnknownGet(context),
                   .block = mlirBlockCreate(0, NULL, NULL)};
  for (intptr_t i = 0; i < count; ++i) {
    inputs[i] = mlirFunctionTypeGetInput(own.type, i);
    mlirBlockAddArgument(cursor.block, inputs[i], cursor.location);
  }
  fillThunk(cursor, procedure, number, entry);
  char *text = format(
      "func.func private @firabi.thunk%zu.%d() attributes {%s}", number, entry,
      own.isBindC ? "fir.proc_attrs = #fir.proc_attrs<bind_c>" : "");
  MlirOperation thunk = mlirOperationCreateParse(context, str(text), str(""));
  mlirOperationSetLocation(thunk, cursor.location);
  mlirOperationSetInherentAttributeByName(
      thunk, str("function_type"),
      mlirTypeAttrGet(
          mlirFunctionTypeGet(context, count, inputs, numResults, &result)));
  mlirRegionAppendOwnedBlock(mlirOperationGetFirstRegion(thunk), cursor.block);
  addInternal(module, thunk);
  free(text);
  free(inputs);
}

static void freeOnReturn(MlirOperation host, MlirValue link, size_t number) {
  MlirContext context = mlirOperationGetContext(host);
  for (MlirBlock block = entryBlockOf(host); block.ptr;
       block = mlirBlockGetNextInRegion(block)) {
    MlirOperation last = mlirBlockGetTerminator(block);
    if (!isNamed(last, "func.return"))
      continue;
    Cursor cursor = {mlirOperationGetLocation(last), block, last};
    MlirValue address =
        convert(cursor, link, mlirLLVMPointerTypeGet(context, 0));
    call(cursor, symbolOf(context, "free", number), (MlirType){0}, &address, 1);
  }
}

/// A host is a function that allocates what such a link points to.
static void freeInHosts(MlirModule module, MlirType linkType, size_t number) {
  for (MlirOperation host =
           mlirBlockGetFirstOperation(mlirModuleGetBody(module));
       host.ptr; host = mlirOperationGetNextInBlock(host)) {
    if (!isNamed(host, "func.func") || !entryBlockOf(host).ptr)
      continue;
    for (MlirOperation op = mlirBlockGetFirstOperation(entryBlockOf(host));
         op.ptr; op = mlirOperationGetNextInBlock(op))
      if (isNamed(op, "fir.alloca") &&
          mlirTypeEqual(mlirValueGetType(resultOf(op)), linkType))
        freeOnReturn(host, resultOf(op), number);
  }
}

static MlirWalkResult forgetLocation(MlirOperation op, void *unused) {
  (void)unused;
  mlirOperationSetLocation(op,
                           mlirLocationUnknownGet(mlirOperationGetContext(op)));
  return MlirWalkResultAdvance;
}

void addThunkTable(MlirModule module, MlirOperation procedure, size_t number) {
  MlirType type = importProcedure(procedure).type;
  freeInHosts(
      module,
      mlirFunctionTypeGetInput(type, mlirFunctionTypeGetNumInputs(type) - 1),
      number);
  char *text = spellTable(number);
  MlirModule table =
      mlirModuleCreateParse(mlirModuleGetContext(module), str(text));
  free(text);
  mlirOperationWalk(mlirModuleGetOperation(table), forgetLocation, NULL,
                    MlirWalkPreOrder);
  for (MlirOperation op = {0};
       (op = mlirBlockGetFirstOperation(mlirModuleGetBody(table))).ptr;) {
    mlirOperationRemoveFromParent(op);
    addInternal(module, op);
  }
  mlirModuleDestroy(table);
  for (int entry = 0; entry < NUM_ENTRIES; ++entry)
    addThunk(module, procedure, number, entry);
}
