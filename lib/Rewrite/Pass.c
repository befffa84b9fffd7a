// The public entry points of the pass.
#include "DeadCode.h"
#include "Join.h"
#include "PlanSites.h"
#include "RewriteAddress.h"
#include "RewriteCall.h"
#include "RewriteFunction.h"
#include "RewriteModule.h"
#include "RewriteReturn.h"
#include "Workarounds.h"

#include "mlir-c/Diagnostics.h"
#include "mlir-c/Dialect/Arith.h"
#include "mlir-c/Dialect/DLTI.h"
#include "mlir-c/Dialect/LLVM.h"

#include <stdalign.h>
#include <stdlib.h>

static void rewriteUse(Rewriter *rewriter, Site *use) {
  if (isReturn(use->kind)) {
    rwRewriteReturn(rewriter, use);
    rwProtectReturn(&rewriter->builder, use);
  } else if (use->lowering && takesAddress(use->kind)) {
    rwRewriteAddress(rewriter, use);
  } else if (use->lowering) {
    rwRewriteCall(rewriter, use);
    rwProtectCall(&rewriter->builder, use);
  }
}

/// Finishes one member before the next, while it is in the cache.
static void rewriteMember(Rewriter *rewriter, Site *member) {
  rewriter->member = member;
  // A nested module's data layout would have to combine with the outer one's.
  if (!member->scope)
    rwRecordTarget(member->op, &member->nested->target);
  if (member->nested &&
      (member->nested->hasAggregatePieces || member->nested->isPlain))
    mlirOperationSetDiscardableAttributeByName(
        member->op, str(member->nested->isPlain ? PLAIN_MARK : LOWERED_MARK),
        mlirUnitAttrGet(rewriter->builder.context));
  rewriter->builder.avoidsFIR = member->scope && member->scope->isPlain;
  if (isFunction(member->kind) && member->kind != OP_GPU_FUNC &&
      (member->lowering || rewriter->builder.avoidsFIR))
    rwRecordProcessor(member);
  if (member->lowering) {
    rwRewriteFunction(rewriter, member);
    rwProtectFunction(&rewriter->builder, member);
  }
  for (Site *use = member->uses; use; use = use->next)
    rewriteUse(rewriter, use);
  rwJoinArrivals(rewriter);
  rwRemoveDeadCode(rewriter);
  rwProtectStack(&rewriter->builder, member);
  mapDestroy(&rewriter->temporaries);
}

static void destroy(Rewriter *rewriter) {
  for (Scope *scope = rewriter->scopes; scope; scope = scope->next) {
    for (Lowering *each = scope->allLowerings; each; each = each->next)
      firabiPlanDestroy(each->plan);
    mapDestroy(&scope->symbols);
    mapDestroy(&scope->lowerings);
    mapDestroy(&scope->llvmTypes);
    importerDestroy(&scope->importer);
  }
  mapDestroy(&rewriter->arrivalOf);
  free(rewriter->maybeDead);
  rwBuilderDestroy(&rewriter->builder);
  arenaDestroy(&rewriter->arena);
}

enum { NUM_DEPENDENCIES = 4 };

static void getDependencies(MlirDialectHandle *dialects) {
  dialects[0] = firGetDialectHandle();
  dialects[1] = mlirGetDialectHandle__llvm__();
  dialects[2] = mlirGetDialectHandle__arith__();
  dialects[3] = mlirGetDialectHandle__dlti__();
}

static bool rewrite(MlirOperation module, const FirabiRewriteOptions *options) {
  Rewriter rewriter = {.options = options};
  bool planned = false;
  if (options->flags >= 2 * FIRABI_REWRITE_KEEP_RECORDS)
    mlirEmitError(mlirOperationGetLocation(module), "unknown rewrite flag");
  else if (!rwBuilderInit(&rewriter.builder, mlirOperationGetContext(module)))
    mlirEmitError(mlirOperationGetLocation(module), "out of memory");
  else
    planned = rwPlanSites(&rewriter, module);
  for (Site *site = rewriter.sites; planned && site; site = site->next)
    rewriteMember(&rewriter, site);
  destroy(&rewriter);
  return planned;
}

MlirLogicalResult firabiRewriteModule(MlirModule module,
                                      const FirabiRewriteOptions *options) {
  MlirDialectHandle dialects[NUM_DEPENDENCIES];
  getDependencies(dialects);
  for (size_t i = 0; i < NUM_DEPENDENCIES; ++i)
    mlirDialectHandleLoadDialect(dialects[i], mlirModuleGetContext(module));
  return rewrite(mlirModuleGetOperation(module),
                 options ? options : &(FirabiRewriteOptions){0})
             ? mlirLogicalResultSuccess()
             : mlirLogicalResultFailure();
}

/// One block holds the options and their strings. NULL if memory runs out.
static void *copyOptions(void *userData) {
  if (!userData)
    return NULL;
  FirabiRewriteOptions options = *(const FirabiRewriteOptions *)userData;
  const char **strings[] = {&options.triple, &options.cpu, &options.tuneCPU,
                            &options.features, &options.abi};
  size_t size = sizeof options;
  for (size_t i = 0; i < COUNT_OF(strings); ++i)
    size += *strings[i] ? strlen(*strings[i]) + 1 : 0;
  FirabiRewriteOptions *copy = malloc(size);
  if (!copy)
    return NULL;
  char *next = (char *)(copy + 1);
  for (size_t i = 0; i < COUNT_OF(strings); ++i) {
    if (!*strings[i])
      continue;
    size_t length = strlen(*strings[i]) + 1;
    *strings[i] = memcpy(next, *strings[i], length);
    next += length;
  }
  *copy = options;
  return copy;
}

static void runPass(MlirOperation module, MlirExternalPass pass,
                    void *userData) {
  if (!userData)
    mlirEmitError(mlirOperationGetLocation(module), "out of memory");
  if (!userData || !rewrite(module, userData))
    mlirExternalPassSignalFailure(pass);
}

static void constructPass(void *userData) { (void)userData; }

MlirPass firabiCreateRewritePass(const FirabiRewriteOptions *options) {
  static const alignas(8) char identity = 0;
  FirabiRewriteOptions given = options ? *options : (FirabiRewriteOptions){0};
  void *copy = copyOptions(&given);
  if (!copy)
    return (MlirPass){0};
  MlirDialectHandle dialects[NUM_DEPENDENCIES];
  getDependencies(dialects);
  MlirExternalPassCallbacks callbacks = {.construct = constructPass,
                                         .destruct = free,
                                         .clone = copyOptions,
                                         .run = runPass};
  return mlirCreateExternalPass(
      mlirTypeIDCreate(&identity), str("FirabiRewrite"), str("firabi-rewrite"),
      str("Lower signatures and calls to the target's ABI"),
      str("builtin.module"), NUM_DEPENDENCIES, dialects, callbacks, copy);
}
