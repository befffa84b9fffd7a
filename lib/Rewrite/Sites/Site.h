// The operations that the pass will change.
#ifndef FIRABI_SITE_H
#define FIRABI_SITE_H

#include "Lowering.h"

/// A value that has arrived in pieces. Until its whole function is rewritten a
/// placeholder stands for it, as it may never be needed whole.
typedef struct Arrival {
  struct Arrival *next, *previous;
  MlirValue placeholder;
  const LoweredValue *value;
  MlirValue *pieces;
  bool isLent; ///< Its memory is also read for a call or a return.
} Arrival;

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
  /// Made in the first phase, so that the second need not allocate.
  Arrival *arrivals;   ///< A function's arguments, or a call's result.
  MlirValue *operands; ///< Of a call that may have more than its arguments.
} Site;

/// The site that defines a symbol, or NULL.
Site *rwLookUp(const Scope *scope, MlirAttribute symbol);

/// Of a call whose operands come in segments, the one with the arguments; or
/// -1.
static inline int argumentSegmentOf(const Site *call) {
  return call->kind == OP_GPU_LAUNCH ? 11 : isLLVMCall(call->kind) ? 0 : -1;
}

/// Where a call's arguments start among its operands, and how many there are.
size_t rwFindArguments(const Site *call, size_t *count);

/// The procedure that a call or an address names; null if it is indirect.
MlirAttribute rwSymbolOf(const Site *site);

#endif
