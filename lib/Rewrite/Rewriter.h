// The state of one run of the pass. It has two phases: the first plans every
// site and may fail; only the second changes the module, and it cannot.
#ifndef FIRABI_REWRITE_REWRITER_H
#define FIRABI_REWRITE_REWRITER_H

#include "Lowering.h"

/// A module, a member of one, or a use within a member: an operation that
/// calls, leaves or names a procedure.
typedef struct Site {
  struct Site *next;
  MlirOperation op;
  OpKind kind;
  Scope *scope;
  struct Site *uses;        ///< Of a member.
  struct Site *function;    ///< Of a use: the member it is in.
  const Lowering *lowering; ///< NULL where there is nothing to do.
  Scope *nested;            ///< Of a module.
  MlirValue resultAddress;  ///< Of a function that returns through memory.
  unsigned numReturns;      ///< Of a function.
  bool hasDynamicAlloca;    ///< Of a member.
} Site;

/// A value that has arrived in pieces. Until its whole function is rewritten a
/// placeholder stands for it, as it may never be needed whole.
typedef struct Arrival {
  MlirValue placeholder;
  const LoweredValue *value;
  MlirValue *pieces;
  bool isLent; ///< Its memory is also read for a call or a return.
} Arrival;

/// What rewriting the most demanding function takes.
typedef struct Needs {
  size_t arrivals, pieces, operands;
} Needs;

typedef struct Rewriter {
  const FirabiRewriteOptions *options;
  Builder builder;
  Arena arena;
  Scope *scopes, *scope;
  const Site *member;
  Site *sites, *lastSite;
  bool failed;

  /// Sized by the first phase, so that the second need not allocate.
  Needs needs;
  size_t numArrivals, numArrivedPieces;
  Arrival *arrivals;
  MlirValue *arrivedPieces, *operands, *pieces;
  MlirAttribute *dictionaries;
  Map arrivalOf; ///< From a placeholder.

  /// Where these cannot grow, the code is only less tidy.
  Map temporaries;
  MlirOperation *maybeDead;
  size_t numMaybeDead, maybeDeadCapacity;
} Rewriter;

//===-- Sites.c: the first phase ------------------------------------------===//

bool rwPlanSites(Rewriter *rewriter, MlirOperation module);

/// The site that defines a symbol, or NULL.
Site *rwLookUp(const Scope *scope, MlirAttribute symbol);

/// Of gpu.launch_func's operand segments, the one with the kernel's arguments.
enum { KERNEL_OPERAND_SEGMENT = 11 };

/// Where a call's arguments start among its operands, and how many there are.
size_t rwFindArguments(const Site *call, size_t *count);

//===-- Functions.c and Calls.c -------------------------------------------===//

void rwRewriteFunction(Rewriter *rewriter, Site *function);
void rwRewriteReturn(Rewriter *rewriter, const Site *site);
void rwRewriteAddress(Rewriter *rewriter, const Site *site);
void rwRewriteCall(Rewriter *rewriter, const Site *call);

//===-- Split.c: values that leave ----------------------------------------===//

struct Frame;

/// Fills in one value for each piece of a pair, or of a value passed in pieces.
void rwSplit(Rewriter *rewriter, struct Frame *frame, const LoweredValue *value,
             MlirValue source, MlirValue *pieces);

/// Where `source` can still be read when `user` runs; or null.
MlirValue rwAddressOfValue(Rewriter *rewriter, MlirValue source,
                           MlirOperation user);

/// Stores `source`, which may also lie at `home`, at an `address` that nothing
/// else refers to.
void rwSpill(Rewriter *rewriter, const LoweredValue *value, MlirValue source,
             MlirValue home, MlirValue address);

//===-- Join.c: values that arrive ----------------------------------------===//

/// Inserts a placeholder. The caller fills in the pieces.
Arrival *rwArrive(Rewriter *rewriter, const LoweredValue *value);

/// NULL unless `value` is a placeholder.
Arrival *rwArrivalOf(const Rewriter *rewriter, MlirValue value);

/// Replaces every placeholder, and forgets the arrivals.
void rwJoinArrivals(Rewriter *rewriter);

//===-- DeadCode.c --------------------------------------------------------===//

/// Notes that `value` has lost a use.
void rwMayBeDead(Rewriter *rewriter, MlirValue value);
void rwRemoveDeadCode(Rewriter *rewriter);

#endif
