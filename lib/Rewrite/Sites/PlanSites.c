#include "PlanSites.h"

#include "DataLayout.h"
#include "WithoutFIR.h"

#include "mlir-c/Diagnostics.h"

#include <stdio.h>
#include <stdlib.h>

static void report(Rewriter *rewriter, MlirOperation op, const char *message) {
  mlirEmitError(mlirOperationGetLocation(op), message);
  rewriter->failed = true;
}

static void *allocate(Rewriter *rewriter, MlirOperation op, size_t size) {
  void *memory = arenaAllocate(&rewriter->arena, 1, size);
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
         !ownTripleOf(describer, arena))
    describer = mlirOperationGetParentOperation(describer);
  if (!mlirOperationEqual(describer, rewriter->sites->op))
    options = (FirabiRewriteOptions){0};
  MlirOperation kinds = hasAttribute(module, "fir.kindmap") || !parent
                            ? module
                            : rewriter->sites->op;
  scope->isPlain =
      parent ? parent->isPlain : rwIsPlainModule(&rewriter->builder, module);
  FirabiError error;
  if (!resolveModuleTarget(describer, &options, arena, &scope->target,
                           &error) ||
      !importerInit(&scope->importer, scope->target.target, kinds, &error) ||
      (scope->isPlain && !requireABI(module, arena, &scope->target, &error)) ||
      !checkModuleDataLayout(module, scope->target.target, &error)) {
    report(rewriter, module, error.message);
    return NULL;
  }
  scope->isLowered =
      hasAttribute(module, LOWERED_MARK) || hasAttribute(module, PLAIN_MARK);
  scope->stackAddressSpace =
      stackAddressSpaceOf(rewriter->builder.context, scope->target.target);
  return scope;
}

static Site *createSite(Rewriter *rewriter, MlirOperation op, OpKind kind,
                        Scope *scope) {
  Site *site = allocate(rewriter, op, sizeof *site);
  if (site)
    *site = (Site){.op = op, .kind = kind, .scope = scope};
  return site;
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

static bool isCs(const Procedure *procedure) {
  return procedure->rules == abiGetConvention(CONVENTION_BIND_C);
}

static void planUse(Rewriter *rewriter, Site *site) {
  MlirAttribute symbol = rwSymbolOf(site);
  const Site *callee = symbol.ptr ? rwLookUp(site->scope, symbol) : NULL;
  // What is not C's may be lowered already; a fault in a callee is reported
  // there.
  if (callee && !callee->lowering)
    return;
  if (site->kind == OP_CUF_LAUNCH) {
    if (callee && callee->lowering->changesType)
      report(rewriter, site->op,
             "cannot lower this launch: convert it to gpu.launch_func first");
    return;
  }
  Procedure procedure =
      callee ? callee->lowering->procedure : importCall(site->op);
  if (!callee && (site->scope->isPlain || isLLVMCall(site->kind)) &&
      !isCs(&procedure))
    return;
  procedure.type =
      takesAddress(site->kind)
          ? mlirValueGetType(resultOf(site->op))
          : typeOfCall(rewriter, site, callee ? callee->lowering : NULL);
  if (callee && procedure.type.ptr == callee->lowering->procedure.type.ptr)
    site->lowering = callee->lowering;
  else if (procedure.type.ptr)
    lower(rewriter, site, callee ? callee->scope : site->scope, &procedure,
          symbol.ptr ? mlirSymbolRefAttrGetLeafReference(symbol) : str(""));
  const char *fault =
      site->lowering && isLLVMCall(site->kind) ? rwFaultOfLLVMCall(site) : NULL;
  if (fault)
    report(rewriter, site->op, fault);
}

/// Gives a site room for the `count` values that arrive there; returns how many
/// of them will.
static size_t makeArrivals(Rewriter *rewriter, Site *site,
                           const LoweredValue *values, size_t count) {
  size_t numPieces = 0;
  for (size_t i = 0; i < count; ++i)
    numPieces += values[i].numPieces;
  site->arrivals =
      allocate(rewriter, site->op,
               count * sizeof(Arrival) + numPieces * sizeof(MlirValue));
  MlirValue *pieces =
      site->arrivals ? (MlirValue *)(site->arrivals + count) : NULL;
  for (size_t i = 0; pieces && i < count; pieces += values[i++].numPieces)
    site->arrivals[i] = (Arrival){.value = &values[i], .pieces = pieces};
  return count;
}

static size_t makeRoomForCall(Rewriter *rewriter, Site *call) {
  const Lowering *lowering = call->lowering;
  if (argumentSegmentOf(call) >= 0)
    call->operands = allocate(rewriter, call->op,
                              (lowering->numParameters +
                               (size_t)mlirOperationGetNumOperands(call->op)) *
                                  sizeof(MlirValue));
  return lowering->result.transfer == TRANSFER_PIECES
             ? makeArrivals(rewriter, call, &lowering->result, 1)
             : 0;
}

/// Collects the uses within one member of a module.
typedef struct Collector {
  Rewriter *rewriter;
  Site *owner, *last;
  size_t numArrivals;
} Collector;

static bool isUse(MlirOperation op, OpKind kind) {
  if (kind == OP_ADDRESS_OF)
    return mlirTypeIsAFunction(mlirValueGetType(resultOf(op)));
  return isCall(kind) || takesAddress(kind);
}

static const OpKind soughtKinds[] = {
    OP_ALLOCA,      OP_CALL,       OP_ADDRESS_OF,         OP_RETURN,
    OP_DISPATCH,    OP_FUNC_CALL,  OP_FUNC_CALL_INDIRECT, OP_FUNC_CONSTANT,
    OP_GPU_RETURN,  OP_GPU_LAUNCH, OP_CUF_LAUNCH,         OP_FUNC,
    OP_GPU_FUNC,    OP_MODULE,     OP_GPU_MODULE,         OP_LLVM_CALL,
    OP_LLVM_INVOKE, OP_LLVM_RETURN};

static bool collectUse(MlirOperation op, size_t sought, void *userData) {
  Collector *collector = userData;
  Rewriter *rewriter = collector->rewriter;
  Site *owner = collector->owner;
  OpKind kind = soughtKinds[sought];
  if (kind == OP_ALLOCA && mlirOperationGetNumOperands(op))
    owner->hasDynamicAlloca = true;
  if (isFunction(kind) || isModule(kind)) {
    report(rewriter, op, "cannot lower this: it is not directly in a module");
    return false;
  }
  Site *site = (isReturn(kind) ? owner->lowering != NULL : isUse(op, kind))
                   ? createSite(rewriter, op, kind, owner->scope)
                   : NULL;
  if (!site)
    return true;
  site->function = owner;
  if (isReturn(kind))
    ++owner->numReturns;
  else
    planUse(rewriter, site);
  if (site->lowering && isCall(kind))
    collector->numArrivals += makeRoomForCall(rewriter, site);
  *(collector->last ? &collector->last->next : &owner->uses) = site;
  collector->last = site;
  return true;
}

static void collectUses(Rewriter *rewriter, Site *owner) {
  Collector collector = {.rewriter = rewriter, .owner = owner};
  const Lowering *lowering = owner->lowering;
  if (lowering && lowering->changesType && entryBlockOf(owner->op).ptr)
    collector.numArrivals = makeArrivals(rewriter, owner, lowering->arguments,
                                         lowering->numArguments);
  MlirIdentifier names[COUNT_OF(soughtKinds)];
  for (size_t i = 0; i < COUNT_OF(names); ++i)
    names[i] = rewriter->builder.names[soughtKinds[i]];
  firOperationVisitNamed(owner->op, names, COUNT_OF(names), collectUse,
                         &collector);
  if (!mapReserve(&rewriter->arrivalOf, collector.numArrivals + 1))
    report(rewriter, owner->op, "out of memory");
}

static void planFunction(Rewriter *rewriter, Site *site, MlirStringRef name) {
  Procedure procedure = importProcedure(site->op);
  if (!procedure.type.ptr) {
    report(rewriter, site->op, "out of memory");
    return;
  }
  if (!isCs(&procedure))
    rwWarnIfUnmarked(site, procedure.type);
  // flang's own llvm.func is lowered already, whatever its names.
  if (procedure.isInLLVMDialect ? procedure.isMarked
                                : isCs(&procedure) || !site->scope->isPlain)
    lower(rewriter, site, site->scope, &procedure, name);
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
  if (scope && name.length && !mapPut(&scope->symbols, name.data, 0, site))
    report(rewriter, op, "out of memory");
  // LLVM's intrinsics have no ABI.
  if (scope && isFunction(kind) && !hasPrefix(name, "llvm.")) {
    planFunction(rewriter, site, name);
  } else if (isModule(kind) &&
             (site->nested = openScope(rewriter, op, scope))) {
    for (MlirOperation member = mlirBlockGetFirstOperation(entryBlockOf(op));
         member.ptr; member = mlirOperationGetNextInBlock(member))
      declare(rewriter, member, site->nested);
  }
}

bool rwPlanSites(Rewriter *rewriter, MlirOperation module) {
  declare(rewriter, module, NULL);
  for (Site *site = rewriter->sites; site; site = site->next)
    if (!isModule(site->kind))
      collectUses(rewriter, site);
  return !rewriter->failed;
}
