#include "PlacementInfo.h"

const FirabiSlot *firabiPlacementGetSlot(const FirabiPlacement *placement,
                                         const FirabiPiece *piece,
                                         size_t index) {
  const SlotRange *range = rangeOf(placement, piece);
  return index < range->count ? &placement->slots[range->first + index] : NULL;
}

uint64_t firabiPlacementGetStackSize(const FirabiPlacement *placement) {
  return placement->stackSize;
}

const char *firabiPlacementGetRegisterLeft(const FirabiPlacement *placement,
                                           size_t index) {
  for (unsigned bank = 0; bank < NUM_BANKS; ++bank)
    for (unsigned i = 0; i < placement->banks[bank].count; ++i)
      if (!(placement->used[bank] >> i & 1) && index-- == 0)
        return placement->banks[bank].names[i];
  return NULL;
}

static size_t countSlots(const FirabiPlacement *placement,
                         const FirabiValue *value, FirabiSlotKind kind) {
  size_t count = 0;
  for (uint32_t i = 0; i < value->numPieces; ++i) {
    const SlotRange *range = rangeOf(placement, &value->pieces[i]);
    for (size_t j = 0; j < range->count; ++j)
      count += placement->slots[range->first + j].kind == kind;
  }
  return count;
}

void firabiPlacementPrintReason(const FirabiPlacement *placement,
                                const FirabiValue *value,
                                FirabiPrintCallback callback, void *userData) {
  const Printer out = {callback, userData};
  firabiValuePrintReason(value, callback, userData);
  Shortage shortage = placement->shortages[value - placement->plan->values];
  if (!shortage.noun || value->reason.registers)
    return;
  if (value == placement->plan->values && value->passing != FIRABI_PASS_SRET) {
    abiPrint(&out, "; too large for the result registers: in memory");
    return;
  }
  bool inRegisters = countSlots(placement, value, FIRABI_SLOT_REGISTER) ||
                     countSlots(placement, value, FIRABI_SLOT_FLOAT_REGISTER);
  bool onStack = countSlots(placement, value, FIRABI_SLOT_FRAME);
  abiPrint(&out, "; ");
  if (shortage.needed == 1) {
    abiPrint(&out, inRegisters && onStack ? "no further " : "no ");
    abiPrint(&out, shortage.noun);
    abiPrint(&out, " left: ");
  } else {
    abiPrintNeed(&out, shortage.noun, shortage.needed, shortage.left);
  }
  abiPrint(&out, !onStack      ? "in GPRs"
                 : inRegisters ? "the rest on the stack"
                               : "on the stack");
}

FirabiSlotKind firabiSlotGetKind(const FirabiSlot *slot) { return slot->kind; }

const char *firabiSlotGetName(const FirabiSlot *slot) { return slot->name; }

uint64_t firabiSlotGetPosition(const FirabiSlot *slot) {
  return slot->position;
}

uint64_t firabiSlotGetOffset(const FirabiSlot *slot) { return slot->offset; }

uint64_t firabiSlotGetSize(const FirabiSlot *slot) { return slot->size; }

bool firabiSlotHoldsAddress(const FirabiSlot *slot) {
  return slot->holdsAddress;
}
