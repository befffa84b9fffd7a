// Where a back end of LLVM 22 would break a call that is lowered right. The
// pass and the emitter steer it with an empty inline asm.
#ifndef FIRABI_BACKENDFAULTS_H
#define FIRABI_BACKENDFAULTS_H

#include "Members.h"

static inline bool hasFault(const FirabiTarget *target, BackEndFault fault) {
  return target->spec.backEndFault == fault;
}

/// Constraints of an asm that gives back its operand, unknown to the optimiser.
#define ASM_HIDE "=r,0"

/// PowerPC may compute the address of a stack argument before an alloca or a
/// stackrestore in the call's block has moved the stack pointer. A fence
/// between them ends the block: it is an inline memset of a hidden length of
/// zero, of which the back end makes a loop.
///
/// The pass fences each move. The emitter cannot see them, so it fences each
/// call that may store to the stack. At least eight words go in registers.
static inline bool needsFence(const FirabiPlan *plan) {
  if (!hasFault(plan->target, FAULT_OLD_STACK_POINTER))
    return false;
  unsigned word = plan->target->types.layout.pointerSize;
  uint64_t used = plan->values->passing == FIRABI_PASS_SRET ? word : 0;
  for (size_t i = 1; i <= plan->numArguments; ++i) {
    const FirabiValue *value = &plan->values[i];
    if (value->passing == FIRABI_PASS_BYVAL)
      return true;
    for (const FirabiPiece *piece = value->pieces;
         piece < value->pieces + value->numPieces; ++piece) {
      uint64_t size = alignTo(llvmSize(piece->type), word);
      used = alignTo(used, size > word ? 2 * word : word) + size;
    }
  }
  return used > 8 * (uint64_t)word || (plan->flags & FIRABI_SIGNATURE_VARIADIC);
}

/// MIPS truncates to 32 bits and extends again in one instruction, which it
/// takes for a move and so drops at a spill. Hiding the value keeps the two
/// steps apart.
static inline bool needsHiding(const FirabiPlan *plan,
                               const FirabiValue *value) {
  return hasFault(plan->target, FAULT_LOSES_TRUNCATION) &&
         value->numPieces == 1 &&
         (value->pieces->attributes & FIRABI_ATTR_SIGNEXT) &&
         value->pieces->size == 4;
}

/// Constraints of an asm that GlobalISel cannot lower, so that it leaves the
/// whole function to SelectionDAG.
#define ASM_AVOID_GLOBAL_ISEL "={@cceq}"

/// At -O0 AArch64 uses GlobalISel, which on the stack aligns an array of one
/// 16-byte member to 16, whatever its alignstack says.
static inline bool needsSelectionDAG(const FirabiPlan *plan) {
  if (!hasFault(plan->target, FAULT_IGNORES_ALIGNSTACK))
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
