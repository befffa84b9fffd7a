// Runs a target's locator over a plan.
#include "SlotBuilder.h"

#include <stdlib.h>
#include <string.h>

static Placer begin(FirabiPlacement *placement, bool isResult) {
  const FirabiPlan *plan = placement->plan;
  const Locator *locator = locatorOf(plan);
  Placer placer = {.plan = plan,
                   .target = plan->target,
                   .value = plan->values,
                   .isResult = isResult,
                   .named = true,
                   .stackPointer = locator->stackPointer,
                   .staticChain = locator->staticChain,
                   .stackStart = locator->stackStart,
                   .minStackSize = locator->minStackSize,
                   .placement = placement};
  memcpy(placer.banks, isResult ? locator->results : locator->arguments,
         sizeof placer.banks);
  if (locator->begin)
    locator->begin(&placer);
  return placer;
}

static bool hasRealOrVector(const FirabiPiece *piece) {
  for (uint64_t i = 0; i < minOf(abiNumMembers(piece), MAX_LEAVES); ++i) {
    Member member = abiMemberOf(piece, i);
    if (member.lanes || isFloatMember(member))
      return true;
  }
  return false;
}

/// Places `piece`, and gives its slots to `owner`.
static void place(Placer *placer, const FirabiPiece *piece,
                  const FirabiPiece *owner) {
  FirabiPlacement *placement = placer->placement;
  size_t first = placement->numSlots;
  if (placer->target->spec.lacksFloatRegisters && hasRealOrVector(piece))
    refuse(placer,
           "firabi cannot place a real or a vector with these features");
  else if ((piece->attributes & FIRABI_ATTR_NEST) && placer->staticChain)
    inGPR(placer, placer->staticChain, abiMemberOf(piece, 0));
  else
    locatorOf(placer->plan)->place(placer, piece);
  *rangeOf(placement, owner) = (SlotRange){first, placement->numSlots - first};
}

/// A direct result that does not fit LLVM's result registers is returned as if
/// it were sret; its first piece gets the slot of that pointer.
static void placeResult(Placer *arguments) {
  FirabiPlacement *placement = arguments->placement;
  const FirabiValue *result = placement->plan->values;
  if (result->passing == FIRABI_PASS_SRET) {
    place(arguments, result->pieces, result->pieces);
    return;
  }
  Placer placer = begin(placement, true);
  for (uint32_t i = 0; i < result->numPieces; ++i)
    place(&placer, &result->pieces[i], &result->pieces[i]);
  arguments->status = placer.status;
  arguments->refusal = placer.refusal;
  if (!placer.usesStack || placer.status)
    return;
  placement->numSlots = 0;
  memset(placement->ranges, 0, result->numPieces * sizeof(SlotRange));
  FirabiPiece pointer = {.type =
                             placer.target->types.builtins.pointer.type.llvm,
                         .size = result->type->size,
                         .role = FIRABI_ROLE_ADDRESS};
  place(arguments, &pointer, result->pieces);
}

static void placeArguments(Placer *placer, bool lengths) {
  const FirabiPlan *plan = placer->plan;
  for (uint32_t i = 0; i < plan->numArguments && !placer->status; ++i) {
    const FirabiValue *value = placer->value = &plan->values[i + 1];
    placer->named = i < plan->numNamed;
    for (uint32_t j = 0; j < value->numPieces; ++j)
      if ((value->pieces[j].role == FIRABI_ROLE_LENGTH) == lengths)
        place(placer, &value->pieces[j], &value->pieces[j]);
  }
}

static void *failToPlace(const Placer *placer, FirabiError *error) {
  const char *cause = placer->refusal;
  size_t position = (size_t)(placer->value - placer->plan->values);
  if (placer->status == FIRABI_OUT_OF_MEMORY)
    return abiFailOutOfMemory(error);
  if (!position)
    return abiFail(error, placer->status, "the result: %s on %s", cause,
                   placer->target->types.triple);
  return abiFail(error, placer->status, "argument %zu: %s on %s", position,
                 cause, placer->target->types.triple);
}

FirabiPlacement *firabiPlacementCreate(const FirabiPlan *plan,
                                       FirabiError *error) {
  if (!plan)
    return abiFail(error, FIRABI_INVALID, "the plan is NULL");
  size_t numPieces = (size_t)plan->numParameters + plan->values->numPieces;
  size_t numValues = (size_t)plan->numArguments + 1;
  FirabiPlacement *placement =
      calloc(1, sizeof *placement + numPieces * sizeof(SlotRange) +
                    numValues * sizeof(Shortage));
  if (!placement)
    return abiFailOutOfMemory(error);
  placement->plan = plan;
  placement->ranges = (SlotRange *)(placement + 1);
  placement->shortages = (Shortage *)(placement->ranges + numPieces);

  Placer placer = begin(placement, false);
  placeResult(&placer);
  placeArguments(&placer, false);
  placeArguments(&placer, true);
  if (placer.status) {
    firabiPlacementDestroy(placement);
    return failToPlace(&placer, error);
  }
  if (placer.usesStack || !placer.omitsUnusedStack)
    placement->stackSize = maxOf(placer.stack, placer.minStackSize);
  memcpy(placement->banks, placer.banks, sizeof placer.banks);
  memcpy(placement->used, placer.used, sizeof placer.used);
  return placement;
}

void firabiPlacementDestroy(FirabiPlacement *placement) {
  if (placement)
    free(placement->slots);
  free(placement);
}
