// Where a back end of LLVM 22 would break a call that is lowered right. The
// pass and the emitter steer it with an empty inline asm.
#ifndef FIRABI_BACKENDFAULTS_H
#define FIRABI_BACKENDFAULTS_H

#include "Members.h"

static inline bool hasFault(const FirabiPlan *plan, BackEndFault fault) {
  return plan->target->spec.backEndFault == fault;
}

/// Constraints of an asm that gives back its operand, unknown to the optimiser.
#define ASM_HIDE "=r,0"

/// PowerPC may compute where a byval copy goes before an alloca or a
/// stackrestore in the call's block has moved the stack pointer. A fence gives
/// the call a block of its own: it is an inline memset of a hidden length of
/// zero, of which the back end makes a loop.
static inline bool needsFence(const FirabiPlan *plan) {
  if (hasFault(plan, FAULT_MISPLACES_BYVAL))
    for (size_t i = 1; i <= plan->numArguments; ++i)
      if (plan->values[i].passing == FIRABI_PASS_BYVAL)
        return true;
  return false;
}

/// MIPS truncates to 32 bits and extends again in one instruction, which it
/// takes for a move and so drops at a spill. Hiding the value keeps the two
/// steps apart.
static inline bool needsHiding(const FirabiPlan *plan,
                               const FirabiValue *value) {
  return hasFault(plan, FAULT_LOSES_TRUNCATION) && value->numPieces == 1 &&
         (value->pieces->attributes & FIRABI_ATTR_SIGNEXT) &&
         value->pieces->size == 4;
}

/// Constraints of an asm that GlobalISel cannot lower, so that it leaves the
/// whole function to SelectionDAG.
#define ASM_AVOID_GLOBAL_ISEL "={@cceq}"

/// At -O0 AArch64 uses GlobalISel, which on the stack aligns an array of one
/// 16-byte member to 16, whatever its alignstack says.
static inline bool needsSelectionDAG(const FirabiPlan *plan) {
  if (!hasFault(plan, FAULT_IGNORES_ALIGNSTACK))
    return false;
  for (size_t i = 1; i <= plan->numArguments; ++i) {
    const FirabiValue *value = &plan->values[i];
    if (value->numPieces && value->pieces->stackAlignment == 8 &&
        abiNumMembers(value->pieces) == 1 && value->pieces->size == 16)
      return true;
  }
  return false;
}

#endif
