#include "PlanBuilder.h"

#include "RecordAsLLVMStruct.h"

#include <stdlib.h>
#include <string.h>

bool abiGrowPieces(Planner *planner) {
  FirabiPlan *plan = planner->plan;
  FirabiPiece *old = plan->values->pieces;
  size_t count = (size_t)(planner->next - old);
  size_t capacity = 2 * count + 16;
  FirabiPiece *pieces =
      planner->status ? NULL : malloc(capacity * sizeof *pieces);
  if (!pieces) {
    planner->status = planner->status ? planner->status : FIRABI_OUT_OF_MEMORY;
    return false;
  }
  memcpy(pieces, old, count * sizeof *pieces);
  for (FirabiValue *value = plan->values; value <= planner->value; ++value)
    value->pieces = pieces + (value->pieces - old);
  if (plan->piecesOnHeap)
    free(old);
  plan->piecesOnHeap = true;
  planner->next = pieces + count;
  planner->end = pieces + capacity;
  return true;
}

void abiPassIndirect(Planner *planner, FirabiPassing passing,
                     unsigned alignment, const char *reason) {
  FirabiValue *value = planner->value;
  value->passing = (uint8_t)passing;
  value->alignment = (uint16_t)alignment;
  if (reason)
    because(planner, reason);
  addPiece(planner, FIRABI_ROLE_ADDRESS,
           &planner->target->types.builtins.pointer.type.llvm, 0,
           value->type->size);
}

void abiPassInMemory(Planner *planner, const FirabiType *type, bool isResult,
                     const char *reason) {
  abiPassIndirect(planner, isResult ? FIRABI_PASS_SRET : FIRABI_PASS_COPY,
                  type->alignment, reason);
}

void abiPassPadding(Planner *planner, LLVMType type) {
  addPiece(planner, FIRABI_ROLE_PADDING, &type, 0, 0);
}

void abiPassLeaves(Planner *planner, const FirabiType *type) {
  for (uint64_t i = 0; i < type->leaves.count; ++i) {
    Field leaf = type->leaves.first[i];
    passField(planner, leaf.type, leaf.offset);
  }
}

void abiPassFields(Planner *planner, const FirabiType *type) {
  if (!isRecord(type) && !isComplex(type)) {
    passWhole(planner, type);
    return;
  }
  for (LLVMField field = {0}; abiNextLLVMField(type, &field);)
    if (field.isPadding)
      abiPassPadding(planner, field.type);
    else
      passAs(planner, field.type, field.offset);
}

void abiPassWords(Planner *planner, uint64_t begin, uint64_t end,
                  unsigned wordSize) {
  if (end / wordSize > FIRABI_MAX_PIECES ||
      planner->nextIndex > 16 * FIRABI_MAX_ARGUMENTS) {
    planner->status = FIRABI_LIMIT;
    return;
  }
  for (; begin < end; begin += wordSize)
    passAs(planner, llvmInteger(minOf(end - begin, wordSize)), begin);
}

void abiClassifyPlainResult(Planner *planner, const FirabiType *type) {
  if (isAggregate(type))
    abiPassInMemory(planner, type, true, "aggregates are returned in memory");
  else
    passScalar(planner, type, 4);
}

void abiClassifyPlainArgument(Planner *planner, const FirabiType *type) {
  if (isAggregate(type))
    abiPassIndirect(planner, FIRABI_PASS_BYVAL, type->alignment,
                    "aggregates are copied to memory");
  else
    passScalar(planner, type, 4);
}
