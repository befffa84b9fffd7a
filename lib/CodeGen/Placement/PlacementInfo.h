// The inside of a placement.
#ifndef FIRABI_PLACEMENTINFO_H
#define FIRABI_PLACEMENTINFO_H

#include "PlanInfo.h"
#include "firabi/Placement.h"

/// Registers that are handed out in order.
typedef struct Bank {
  const char *noun;
  const char *const *names;
  unsigned count;
} Bank;

#define BANK(noun, ...)                                                        \
  {noun, (const char *const[]){__VA_ARGS__},                                   \
   COUNT_OF(((const char *const[]){__VA_ARGS__}))}

typedef enum BankIndex { GPR, FPR, VR, NUM_BANKS } BankIndex;

struct FirabiSlot {
  const char *name;
  uint64_t position, offset, size;
  FirabiSlotKind kind;
  bool holdsAddress;
};

typedef struct SlotRange {
  size_t first, count;
} SlotRange;

/// The first time that a value found too few registers.
typedef struct Shortage {
  const char *noun;
  uint8_t needed, left;
} Shortage;

struct FirabiPlacement {
  const FirabiPlan *plan;
  FirabiSlot *slots;
  size_t numSlots, capacity;
  SlotRange *ranges;   ///< By piece.
  Shortage *shortages; ///< By value.
  uint64_t stackSize;
  Bank banks[NUM_BANKS];
  uint32_t used[NUM_BANKS];
};

static inline SlotRange *rangeOf(const FirabiPlacement *placement,
                                 const FirabiPiece *piece) {
  return &placement->ranges[piece - placement->plan->values->pieces];
}

#endif
