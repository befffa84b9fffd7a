// What must hold of every plan and placement.
#ifndef FIRABI_TEST_PROPERTIES_H
#define FIRABI_TEST_PROPERTIES_H

#include "Choices.h"

enum { MAX_CHECKED_SIZE = 512, MAX_PLACES = 4096 };

static void markData(const FirabiType *type, uint64_t offset, bool *isData) {
  uint64_t size = firabiTypeGetSize(type);
  uint64_t count = firabiTypeGetNumMembers(type);
  if (size && !count && firabiTypeGetKind(type) != FIRABI_TYPE_RECORD)
    memset(isData + offset, true,
           firabiTypeGetScalar(type) == FIRABI_SCALAR_X86_FP80 ? 10 : size);
  for (uint64_t i = 0; size && i < count && i < MAX_CHECKED_SIZE; ++i) {
    unsigned flags = firabiTypeGetMemberFlags(type, i);
    uint64_t start = firabiTypeGetMemberBitOffset(type, i);
    if (!(flags & FIRABI_FIELD_BITS))
      markData(firabiTypeGetMember(type, i), offset + start / 8, isData);
    else if (!(flags & FIRABI_FIELD_UNNAMED))
      for (uint64_t bit = 0; bit < firabiTypeGetMemberBitWidth(type, i); ++bit)
        isData[offset + (start + bit) / 8] = true;
  }
}

static void cover(uint8_t *counts, uint64_t offset, uint64_t size,
                  uint64_t limit) {
  if (size && CHECK(offset + size <= limit))
    for (uint64_t i = 0; i < size; ++i)
      ++counts[offset + i];
}

/// Every byte of data is in exactly one piece, and in exactly one slot; only
/// for a variadic callee may it be in two.
static void checkCarried(const FirabiValue *value,
                         const FirabiPlacement *placement, bool isVariadic) {
  const FirabiType *type = firabiValueGetType(value);
  uint64_t size = type ? firabiTypeGetSize(type) : 0;
  if (!size || size > MAX_CHECKED_SIZE)
    return;
  bool isData[MAX_CHECKED_SIZE] = {0};
  uint8_t inPieces[MAX_CHECKED_SIZE] = {0};
  uint8_t inSlots[MAX_CHECKED_SIZE] = {0};
  markData(type, 0, isData);
  for (size_t i = 0; i < firabiValueGetNumPieces(value); ++i) {
    const FirabiPiece *piece = firabiValueGetPiece(value, i);
    cover(inPieces, firabiPieceGetOffset(piece), firabiPieceGetSize(piece),
          size);
    const FirabiSlot *slot = NULL;
    for (size_t j = 0;
         placement && (slot = firabiPlacementGetSlot(placement, piece, j)); ++j)
      cover(inSlots, firabiSlotGetOffset(slot), firabiSlotGetSize(slot), size);
  }
  for (uint64_t i = 0; i < size; ++i)
    if (isData[i] &&
        !CHECK(inPieces[i] == 1 && (!placement || inSlots[i] == 1 ||
                                    (isVariadic && inSlots[i] == 2))))
      return;
}

static bool clash(const FirabiSlot *a, const FirabiSlot *b) {
  if (firabiSlotGetKind(a) != firabiSlotGetKind(b) ||
      strcmp(firabiSlotGetName(a), firabiSlotGetName(b)) != 0)
    return false;
  if (firabiSlotGetKind(a) != FIRABI_SLOT_FRAME)
    return firabiSlotGetPosition(a) == firabiSlotGetPosition(b);
  uint64_t aSize = firabiSlotHoldsAddress(a) ? 4 : firabiSlotGetSize(a);
  uint64_t bSize = firabiSlotHoldsAddress(b) ? 4 : firabiSlotGetSize(b);
  return aSize && bSize &&
         firabiSlotGetPosition(a) < firabiSlotGetPosition(b) + bSize &&
         firabiSlotGetPosition(b) < firabiSlotGetPosition(a) + aSize;
}

/// No two values share a slot, none has a register that is said to be left, and
/// what lies on the stack fits the stack area.
static void checkSlots(const FirabiPlan *plan,
                       const FirabiPlacement *placement) {
  const FirabiSlot *slots[MAX_PLACES];
  size_t count = 0;
  uint64_t onStack = 0;
  for (size_t i = 0; i <= firabiPlanGetNumArguments(plan); ++i) {
    const FirabiValue *value =
        i ? firabiPlanGetArgument(plan, i - 1) : firabiPlanGetResult(plan);
    size_t numEarlier = count;
    for (size_t j = 0; j < firabiValueGetNumPieces(value); ++j) {
      const FirabiSlot *slot = NULL;
      for (size_t k = 0; count < MAX_PLACES &&
                         (slot = firabiPlacementGetSlot(
                              placement, firabiValueGetPiece(value, j), k));
           ++k) {
        if (!i && !firabiSlotHoldsAddress(slot))
          break;
        slots[count++] = slot;
        for (size_t earlier = 0; earlier < numEarlier && earlier < 64;
             ++earlier)
          CHECK(!clash(slots[earlier], slot));
        for (size_t left = 0; firabiPlacementGetRegisterLeft(placement, left);
             ++left)
          CHECK(strcmp(firabiPlacementGetRegisterLeft(placement, left),
                       firabiSlotGetName(slot)) != 0);
        if (firabiSlotGetKind(slot) == FIRABI_SLOT_FRAME &&
            !firabiSlotHoldsAddress(slot))
          onStack += firabiSlotGetSize(slot);
      }
    }
  }
  CHECK(onStack <= firabiPlacementGetStackSize(placement));
}

/// The parameters are numbered from 0, each once.
static void checkNumbering(const FirabiPlan *plan) {
  const FirabiValue *result = firabiPlanGetResult(plan);
  uint64_t count = firabiValueGetPassing(result) == FIRABI_PASS_SRET;
  uint64_t sum = 0;
  for (size_t i = 0; i < firabiPlanGetNumArguments(plan); ++i) {
    const FirabiValue *value = firabiPlanGetArgument(plan, i);
    for (size_t j = 0; j < firabiValueGetNumPieces(value); ++j, ++count)
      sum += firabiPieceGetIndex(firabiValueGetPiece(value, j));
  }
  CHECK(count == firabiPlanGetNumParameters(plan) &&
        2 * sum + count == count * count);
}

/// Returns whether the choices made a signature that could be placed.
static bool checkProperties(const FirabiTarget *target, Choices *choices) {
  FirabiTypeContext *types = firabiTypeContextCreate(target, NULL);
  const FirabiType *arguments[MAX_ARGUMENTS];
  FirabiSignature signature = chooseSignature(choices, types, arguments);
  FirabiPlan *plan = firabiPlanCreate(target, &signature, NULL, 0, NULL);
  FirabiPlacement *placement = plan ? firabiPlacementCreate(plan, NULL) : NULL;
  bool placed = placement;
  for (size_t i = 0; plan && i <= signature.numArguments; ++i) {
    const FirabiValue *value =
        i ? firabiPlanGetArgument(plan, i - 1) : firabiPlanGetResult(plan);
    checkCarried(value, placement, signature.flags & FIRABI_SIGNATURE_VARIADIC);
    Line reason = {0};
    if (placement)
      firabiPlacementPrintReason(placement, value, appendToLine, &reason);
    CHECK(!placement || (reason.length && !strpbrk(reason.text, "#$\n")));
  }
  if (plan) {
    checkNumbering(plan);
    CHECK(declarationOf(plan).length > 0);
  }
  if (placement)
    checkSlots(plan, placement);
  firabiPlacementDestroy(placement);
  firabiPlanDestroy(plan);
  firabiTypeContextDestroy(types);
  return placed;
}

#endif
