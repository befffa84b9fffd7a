// The state of one run of the pass. It has two phases: the first plans every
// site and may fail; only the second changes the module, and it cannot.
#ifndef FIRABI_REWRITER_H
#define FIRABI_REWRITER_H

#include "Site.h"
#include "firabi/Rewrite.h"

typedef struct Rewriter {
  const FirabiRewriteOptions *options;
  Builder builder;
  Arena arena;
  Scope *scopes;
  Site *sites, *lastSite;
  bool failed;

  /// The function or global that is being rewritten, and what arrived in it.
  const Site *member;
  Arrival *firstArrival, *lastArrival;
  Map arrivalOf; ///< From a placeholder.

  /// Best-effort caches: if allocation fails, extra allocas or dead operations
  /// remain.
  Map temporaries;
  MlirOperation *maybeDead;
  size_t numMaybeDead, maybeDeadCapacity;
} Rewriter;

static inline OpKind kindOf(const Rewriter *rewriter, MlirOperation op) {
  return rwKindOf(&rewriter->builder, op);
}

#endif
