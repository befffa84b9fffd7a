#include "SlotBuilder.h"

#include <stdlib.h>

void abiAddSlot(Placer *placer, FirabiSlotKind kind, const char *name,
                uint64_t position, Member member) {
  FirabiPlacement *placement = placer->placement;
  if (placement->numSlots == placement->capacity) {
    size_t capacity = 2 * placement->capacity + 16;
    FirabiSlot *larger = realloc(placement->slots, capacity * sizeof *larger);
    if (!larger) {
      placer->status = FIRABI_OUT_OF_MEMORY;
      return;
    }
    placement->slots = larger;
    placement->capacity = capacity;
  }
  placement->slots[placement->numSlots++] = (FirabiSlot){
      name, position, member.offset, member.size, kind, member.isAddress};
}

bool abiHasRegisters(Placer *placer, BankIndex bank, uint64_t count) {
  unsigned left = placer->banks[bank].count - nextRegister(placer, bank);
  Shortage *shortage =
      &placer->placement->shortages[placer->value - placer->plan->values];
  if (count > left && !shortage->noun)
    *shortage = (Shortage){placer->banks[bank].noun,
                           (uint8_t)minOf(count, UINT8_MAX), (uint8_t)left};
  return count <= left;
}

bool abiTryRegister(Placer *placer, BankIndex bank, Member member) {
  if (!abiHasRegisters(placer, bank, 1))
    return false;
  unsigned next = nextRegister(placer, bank);
  (bank == GPR ? inGPR : inFPR)(placer, placer->banks[bank].names[next],
                                member);
  skipRegisters(placer, bank, next + 1);
  return true;
}

void abiAtOffset(Placer *placer, uint64_t offset, Member member) {
  placer->usesStack = true;
  abiAddSlot(placer, FIRABI_SLOT_FRAME, placer->stackPointer,
             placer->stackStart + offset, member);
}

void abiOnStack(Placer *placer, Member member, unsigned slotSize,
                unsigned alignment) {
  uint64_t offset = alignTo(placer->stack, alignment);
  placer->stack = offset + alignTo(member.width, slotSize);
  if (placer->target->types.layout.bigEndian && member.width < slotSize)
    offset += slotSize - member.width;
  abiAtOffset(placer, offset, member);
}

void abiInWords(Placer *placer, Member member) {
  unsigned word = placer->target->types.layout.pointerSize;
  uint64_t start = 0;
  while (start < member.width &&
         abiTryRegister(placer, GPR, sliceOf(member, start, word)))
    start += word;
  if (start < member.width)
    abiOnStack(placer, sliceOf(member, start, member.width), word, word);
}

bool abiRefuseVector(Placer *placer, Member member, bool isPlaceable) {
  bool refused = member.lanes && !isPlaceable;
  if (refused)
    refuse(placer, "this vector fits no vector register");
  return refused;
}

bool abiPlaceInBuffer(Placer *placer, const FirabiPiece *piece) {
  if (!placer->named)
    abiAddSlot(placer, FIRABI_SLOT_POSITION, "vararg",
               (uint64_t)(placer->value - placer->plan->values) - 1 -
                   placer->plan->numNamed,
               (Member){.offset = piece->offset, .size = piece->size});
  return !placer->named;
}

void abiPlaceWordByWord(Placer *placer, const FirabiPiece *piece) {
  for (uint64_t i = 0; i < abiNumMembers(piece); ++i) {
    Member member = abiMemberOf(piece, i);
    if (!abiRefuseVector(placer, member, false))
      abiInWords(placer, member);
  }
}
