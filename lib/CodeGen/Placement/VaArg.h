// Where a callee finds an unnamed argument. A user of this only spells the
// steps in its IR.
#ifndef FIRABI_VAARG_H
#define FIRABI_VAARG_H

#include "Members.h"

/// No target's va_list is larger, or aligned to more.
enum { VA_LIST_SIZE = 32, VA_LIST_ALIGNMENT = 8 };

/// Where va_start has saved one bank of registers. The next argument lies at
/// `pointer + bias + scale * counter`, if the counter, rounded up and advanced,
/// is at most `limit`. Offsets are those of the va_list's fields.
typedef struct SaveArea {
  uint8_t pointerOffset, counterOffset, counterSize;
  uint8_t bias, scale, limit;
  uint8_t counterAlignment; ///< 0 for none.
  uint8_t advance;          ///< 0 if the argument needs nothing from here.
  bool closes; ///< Once an argument does not fit, no later one does.
} SaveArea;

/// Bytes of the argument, at a position from its start in an area.
typedef struct VaPart {
  uint64_t offset, size, position;
  uint8_t area;
} VaPart;

typedef struct VaArg {
  const FirabiTarget *target;
  const FirabiValue *value; ///< Only while a target fills this in.
  const char *refusal;
  bool isIndirect; ///< The parts then make up its address.
  /// It is in the areas if it has parts there and all fit, and else on the
  /// stack.
  SaveArea areas[2];
  VaPart saved[8], onStack[2];
  unsigned numSaved, numOnStack;
  uint8_t stackOffset; ///< Of the va_list's pointer to the stack.
  unsigned stackAlignment;
  uint64_t stackAdvance;
} VaArg;

ABI_SHARED bool abiLocateVaArg(const FirabiTarget *target,
                               FirabiConvention convention,
                               const FirabiType *type, VaArg *arg,
                               FirabiError *error);

// The rest is for targets.

static inline uint64_t sizeOfVaArg(const VaArg *arg) {
  return arg->isIndirect ? arg->target->types.layout.pointerSize
                         : arg->value->type->size;
}

/// The first member that holds data or an address.
Member abiFirstMemberOf(const VaArg *arg);

/// What LLVM aligns it to if it follows its first member, or byval's attribute.
unsigned abiNaturalAlignmentOf(const VaArg *arg);

/// It fills whole slots of the stack. On a big-endian target, a narrow one is
/// right-justified if it `isJustified`.
void abiFetchFromSlots(VaArg *arg, unsigned slotSize, unsigned alignment,
                       bool isJustified);

/// Adds the next register of an area, `step` on its counter, with `bytes`,
/// which lie `shift` bytes into the register.
void abiFetchFromRegister(VaArg *arg, unsigned area, unsigned step,
                          Member bytes, unsigned shift);

#endif
