// The free-register budget of 32-bit x86, Lanai and ARC: one pool of 32-bit
// registers, in which a value sits whole or not at all.
#ifndef FIRABI_CODEGEN_FREEREGISTERS_H
#define FIRABI_CODEGEN_FREEREGISTERS_H

#include "PlanBuilder.h"

static inline uint64_t sizeInRegs(const FirabiType *type) {
  return divideCeil(type->size, 4);
}

static inline void initFreeRegs(Planner *planner, unsigned byDefault) {
  const FirabiSignature *signature = planner->signature;
  planner->budget.integers = signature->flags & FIRABI_SIGNATURE_REGPARM
                                 ? signature->regparm
                                 : byDefault;
}

/// Takes registers for all of `type`. The first value that does not fit ends
/// the use of registers.
static inline bool takeFreeRegs(Planner *planner, const FirabiType *type) {
  unsigned *freeRegs = &planner->budget.integers;
  uint64_t needed = sizeInRegs(type);
  bool fits = needed <= *freeRegs;
  if (*freeRegs)
    becauseOfBudget(planner, ANY_REGISTERS, needed, *freeRegs,
                    fits ? "in registers" : "on the stack");
  spend(freeRegs, needed);
  return fits;
}

static inline void passAsRegisterWords(Planner *planner,
                                       const FirabiType *type) {
  abiPassWords(planner, 0, alignTo(type->size, 4), 4);
}

#endif
