#include "DeadCode.h"

#include "Legality.h"

#include <stdlib.h>

/// Nothing else in the pass erases these, so a noted one stays valid.
static bool isRemovable(const Rewriter *rewriter, MlirValue value) {
  switch (rwKindOf(&rewriter->builder, definitionOf(value))) {
  case OP_LOAD:
    return rwFoldableLoad(rewriter, value).ptr;
  case OP_CONVERT:
  case OP_UNDEFINED:
  case OP_ZERO_BITS:
  case OP_ABSENT:
  case OP_INSERT_VALUE:
  case OP_INSERT_ON_RANGE:
  case OP_EMBOXCHAR:
  case OP_COMPLEX_CREATE:
  case OP_COMPLEX_CONSTANT:
  case OP_CONSTANT:
  case OP_SELECT:
  case OP_LLVM_EXTRACTVALUE:
    return true;
  default:
    return false;
  }
}

void rwMayBeDead(Rewriter *rewriter, MlirValue value) {
  if (!isRemovable(rewriter, value))
    return;
  if (rewriter->numMaybeDead == rewriter->maybeDeadCapacity) {
    size_t capacity = 2 * rewriter->maybeDeadCapacity + 64;
    MlirOperation *larger =
        realloc(rewriter->maybeDead, capacity * sizeof *larger);
    if (!larger)
      return;
    rewriter->maybeDead = larger;
    rewriter->maybeDeadCapacity = capacity;
  }
  rewriter->maybeDead[rewriter->numMaybeDead++] = definitionOf(value);
}

void rwRemoveDeadCode(Rewriter *rewriter) {
  if (!rewriter->numMaybeDead)
    return;
  // An operation may be noted many times, so the dead wait in a block of their
  // own, where they can still be recognised.
  MlirBlock dead = mlirBlockCreate(0, NULL, NULL);
  while (rewriter->numMaybeDead) {
    MlirOperation op = rewriter->maybeDead[--rewriter->numMaybeDead];
    if (mlirBlockEqual(mlirOperationGetBlock(op), dead) ||
        !isUnused(resultOf(op)))
      continue;
    for (intptr_t i = 0; i < mlirOperationGetNumOperands(op); ++i)
      rwMayBeDead(rewriter, mlirOperationGetOperand(op, i));
    mlirOperationSetOperands(op, 0, NULL);
    mlirOperationRemoveFromParent(op);
    mlirBlockAppendOwnedOperation(dead, op);
  }
  mlirBlockDestroy(dead);
}
