// The first phase: finds every site and plans it, changing nothing.
#include "Rewriter.h"

#include "mlir-c/Diagnostics.h"

#include <stdio.h>
#include <stdlib.h>

static void report(Rewriter *rewriter, MlirOperation op, const char *message) {
  mlirEmitError(mlirOperationGetLocation(op), message);
  rewriter->failed = true;
}

static void *allocate(Rewriter *rewriter, MlirOperation op, size_t size) {
  void *memory = rwAllocate(&rewriter->arena, 1, size);
  if (!memory)
    report(rewriter, op, "out of memory");
  return memory;
}

/// A nested module that names no target of its own has that of its parent.
static Scope *openScope(Rewriter *rewriter, MlirOperation module,
                        const Scope *parent) {
  Scope *scope = allocate(rewriter, module, sizeof *scope);
  if (!scope)
    return NULL;
  *scope = (Scope){.next = rewriter->scopes, .module = module};
  rewriter->scopes = scope;
  Arena *arena = &rewriter->arena;
  FirabiRewriteOptions options = *rewriter->options;
  MlirOperation describer = module;
  while (!mlirOperationEqual(describer, rewriter->sites->op) &&
         !rwOwnTriple(describer, arena))
    describer = mlirOperationGetParentOperation(describer);
  if (!mlirOperationEqual(describer, rewriter->sites->op))
    options = (FirabiRewriteOptions){0};
  MlirOperation kinds = hasAttribute(module, "fir.kindmap") || !parent
                            ? module
                            : rewriter->sites->op;
  FirabiError error;
  if (!rwResolveTarget(describer, &options, arena, &scope->target, &error) ||
      !rwTypeMapperInit(&scope->mapper, scope->target.target, kinds, arena,
                        &error) ||
      !rwCheckDataLayout(module, scope->target.target, &error)) {
    report(rewriter, module, error.message);
    return NULL;
  }
  scope->isBigEndian = firabiTargetIsBigEndian(scope->target.target);
  scope->stackAddressSpace =
      rwStackAddressSpace(rewriter->builder.context, scope->target.target);
  return scope;
}

static bool isFunction(OpKind kind) {
  return kind == OP_FUNC || kind == OP_GPU_FUNC;
}

static bool isModule(OpKind kind) {
  return kind == OP_MODULE || kind == OP_GPU_MODULE;
}

static Site *createSite(Rewriter *rewriter, MlirOperation op, OpKind kind,
                        Scope *scope) {
  Site *site = allocate(rewriter, op, sizeof *site);
  if (site)
    *site = (Site){.op = op, .kind = kind, .scope = scope};
  return site;
}

Site *rwLookUp(const Scope *scope, MlirAttribute symbol) {
  // A context keeps one copy of each string, so its address is its identity.
  Site *site = rwMapGet(&scope->symbols,
                        mlirSymbolRefAttrGetRootReference(symbol).data, 0);
  intptr_t depth = mlirSymbolRefAttrGetNumNestedReferences(symbol);
  for (intptr_t i = 0; site && i < depth; ++i)
    site = site->nested
               ? rwLookUp(site->nested,
                          mlirSymbolRefAttrGetNestedReference(symbol, i))
               : NULL;
  return site;
}

static MlirAttribute symbolOf(const Site *site) {
  switch (site->kind) {
  case OP_ADDRESS_OF:
    return attributeOf(site->op, "symbol");
  case OP_FUNC_CONSTANT:
    return attributeOf(site->op, "value");
  case OP_GPU_LAUNCH:
    return attributeOf(site->op, "kernel");
  default:
    return attributeOf(site->op, "callee");
  }
}

size_t rwFindArguments(const Site *call, size_t *count) {
  size_t first = 0;
  if (call->kind == OP_GPU_LAUNCH) {
    MlirAttribute sizes = attributeOf(call->op, "operandSegmentSizes");
    for (intptr_t i = 0; i < KERNEL_OPERAND_SEGMENT; ++i)
      first += (size_t)mlirDenseI32ArrayGetElement(sizes, i);
    *count = (size_t)mlirDenseI32ArrayGetElement(sizes, KERNEL_OPERAND_SEGMENT);
    return first;
  }
  first = !symbolOf(call).ptr; // The callee, or the object of a dispatch.
  *count = (size_t)mlirOperationGetNumOperands(call->op) - first;
  return first;
}

/// The type that a call's own operands and results spell; null without memory.
/// It is nearly always `expected`, which is quicker to confirm than to look up.
static MlirType typeOfCall(Rewriter *rewriter, const Site *call,
                           const Lowering *expected) {
  size_t count = 0;
  size_t first = rwFindArguments(call, &count);
  size_t numResults = call->kind == OP_GPU_LAUNCH
                          ? 0
                          : (size_t)mlirOperationGetNumResults(call->op);
  MlirType *types = malloc((count + numResults + 1) * sizeof *types);
  if (!types) {
    report(rewriter, call->op, "out of memory");
    return (MlirType){0};
  }
  bool isExpected =
      expected && expected->numArguments == count && numResults <= 1 &&
      (size_t)mlirFunctionTypeGetNumResults(expected->procedure.type) ==
          numResults;
  for (size_t i = 0; i < count + numResults; ++i) {
    types[i] = mlirValueGetType(
        i < count ? mlirOperationGetOperand(call->op, (intptr_t)(first + i))
                  : mlirOperationGetResult(call->op, (intptr_t)(i - count)));
    isExpected =
        isExpected &&
        types[i].ptr ==
            (i < count ? &expected->arguments[i] : &expected->result)->type.ptr;
  }
  MlirType type =
      isExpected
          ? expected->procedure.type
          : mlirFunctionTypeGet(rewriter->builder.context, (intptr_t)count,
                                types, (intptr_t)numResults, types + count);
  free(types);
  return type;
}

static void lower(Rewriter *rewriter, Site *site, Scope *scope,
                  const Procedure *procedure, MlirStringRef name) {
  FirabiError error;
  site->lowering =
      rwLowerProcedure(&rewriter->builder, scope, &rewriter->arena, procedure,
                       rewriter->options->flags, &error);
  if (site->lowering)
    return;
  char message[sizeof error.message + 200];
  snprintf(message, sizeof message, "cannot lower %s%.*s: %s",
           name.length ? "@" : "this call", (int)minOf(name.length, 150),
           name.data, error.message);
  report(rewriter, site->op, message);
}

static void planUse(Rewriter *rewriter, Site *site) {
  MlirAttribute symbol = symbolOf(site);
  const Site *callee = symbol.ptr ? rwLookUp(site->scope, symbol) : NULL;
  // An llvm.func is lowered already; a fault in a callee is reported there.
  if (callee && !callee->lowering)
    return;
  if (site->kind == OP_CUF_LAUNCH) {
    if (callee && callee->lowering->changesType)
      report(rewriter, site->op,
             "cannot lower this launch: convert it to gpu.launch_func first");
    return;
  }
  Procedure procedure = {.isKernel = site->kind == OP_GPU_LAUNCH};
  if (callee)
    procedure = callee->lowering->procedure;
  else
    procedure.followsC =
        firProcedureFlagsHaveBindC(attributeOf(site->op, "procedure_attrs"));
  bool isAddress =
      site->kind == OP_ADDRESS_OF || site->kind == OP_FUNC_CONSTANT;
  procedure.type =
      isAddress ? mlirValueGetType(resultOf(site->op))
                : typeOfCall(rewriter, site, callee ? callee->lowering : NULL);
  if (callee && procedure.type.ptr == callee->lowering->procedure.type.ptr)
    site->lowering = callee->lowering;
  else if (procedure.type.ptr)
    lower(rewriter, site, callee ? callee->scope : site->scope, &procedure,
          symbol.ptr ? mlirSymbolRefAttrGetLeafReference(symbol) : str(""));
}

static void countArrival(Needs *needs, const LoweredValue *value) {
  needs->arrivals += value->transfer != TRANSFER_UNCHANGED;
  needs->pieces += value->numPieces;
}

static void countNeeds(Needs *needs, const Site *site) {
  const Lowering *lowering = site->lowering;
  needs->operands = maxOf(needs->operands,
                          lowering->numParameters + lowering->result.numPieces +
                              (size_t)mlirOperationGetNumOperands(site->op));
  countArrival(needs, &lowering->result);
  for (size_t i = 0; isFunction(site->kind) && i < lowering->numArguments; ++i)
    countArrival(needs, &lowering->arguments[i]);
}

/// Collects the uses within one member of a module.
typedef struct Collector {
  Rewriter *rewriter;
  Site *owner, *last;
  Needs needs;
} Collector;

static bool isUse(MlirOperation op, OpKind kind) {
  if (kind == OP_ADDRESS_OF)
    return mlirTypeIsAFunction(mlirValueGetType(resultOf(op)));
  return kind >= OP_FUNC_CALL && kind <= OP_DISPATCH;
}

static MlirWalkResult collectUse(MlirOperation op, void *userData) {
  Collector *collector = userData;
  Rewriter *rewriter = collector->rewriter;
  Site *owner = collector->owner;
  OpKind kind = rwKindOf(&rewriter->builder, op);
  if (kind == OP_ALLOCA && mlirOperationGetNumOperands(op))
    owner->hasDynamicAlloca = true;
  bool isReturn = kind == OP_RETURN || kind == OP_GPU_RETURN;
  if ((isFunction(kind) || isModule(kind)) && op.ptr != owner->op.ptr) {
    report(rewriter, op, "cannot lower this: it is not directly in a module");
    return MlirWalkResultSkip;
  }
  Site *site = (isReturn ? owner->lowering != NULL : isUse(op, kind))
                   ? createSite(rewriter, op, kind, owner->scope)
                   : NULL;
  if (!site)
    return MlirWalkResultAdvance;
  site->function = owner;
  if (isReturn)
    ++owner->numReturns;
  else
    planUse(rewriter, site);
  if (site->lowering)
    countNeeds(&collector->needs, site);
  *(collector->last ? &collector->last->next : &owner->uses) = site;
  collector->last = site;
  return MlirWalkResultAdvance;
}

static void collectUses(Rewriter *rewriter, Site *owner) {
  Collector collector = {.rewriter = rewriter, .owner = owner};
  if (owner->lowering)
    countNeeds(&collector.needs, owner);
  mlirOperationWalk(owner->op, collectUse, &collector, MlirWalkPreOrder);
  Needs *most = &rewriter->needs;
  *most = (Needs){maxOf(most->arrivals, collector.needs.arrivals),
                  maxOf(most->pieces, collector.needs.pieces),
                  maxOf(most->operands, collector.needs.operands)};
}

/// Adds a module or a member of one, and plans it if it is a function.
static void declare(Rewriter *rewriter, MlirOperation op, Scope *scope) {
  OpKind kind = rwKindOf(&rewriter->builder, op);
  Site *site = createSite(rewriter, op, kind, scope);
  if (!site)
    return;
  *(rewriter->sites ? &rewriter->lastSite->next : &rewriter->sites) = site;
  rewriter->lastSite = site;
  MlirStringRef name = stringOf(attributeOf(op, "sym_name"));
  if (scope && name.length && !rwMapPut(&scope->symbols, name.data, 0, site))
    report(rewriter, op, "out of memory");
  if (isFunction(kind)) {
    Procedure procedure = rwDescribeFunction(op);
    lower(rewriter, site, scope, &procedure, name);
  } else if (isModule(kind) &&
             (site->nested = openScope(rewriter, op, scope))) {
    for (MlirOperation member = mlirBlockGetFirstOperation(entryBlockOf(op));
         member.ptr; member = mlirOperationGetNextInBlock(member))
      declare(rewriter, member, site->nested);
  }
}

static bool reserve(Rewriter *rewriter) {
  Arena *arena = &rewriter->arena;
  Needs needs = rewriter->needs;
  rewriter->arrivals = rwAllocate(arena, needs.arrivals, sizeof(Arrival));
  rewriter->arrivedPieces = rwAllocate(arena, needs.pieces, sizeof(MlirValue));
  rewriter->operands = rwAllocate(arena, needs.operands, sizeof(MlirValue));
  rewriter->pieces = rwAllocate(arena, needs.operands, sizeof(MlirValue));
  rewriter->dictionaries =
      rwAllocate(arena, needs.operands, sizeof(MlirAttribute));
  return rewriter->arrivals && rewriter->arrivedPieces && rewriter->operands &&
         rewriter->pieces && rewriter->dictionaries &&
         rwMapReserve(&rewriter->arrivalOf, needs.arrivals + 1);
}

bool rwPlanSites(Rewriter *rewriter, MlirOperation module) {
  declare(rewriter, module, NULL);
  for (Site *site = rewriter->sites; site; site = site->next)
    if (!isModule(site->kind))
      collectUses(rewriter, site);
  if (!rewriter->failed && !reserve(rewriter))
    report(rewriter, module, "out of memory");
  return !rewriter->failed;
}
