// The vocabulary in which a target says where a piece goes.
#ifndef FIRABI_SLOTBUILDER_H
#define FIRABI_SLOTBUILDER_H

#include "Members.h"
#include "PlacementInfo.h"

typedef struct Placer Placer;
typedef struct VaArg VaArg;

/// How a target's back end assigns places to LLVM's parameters and results.
struct Locator {
  /// Sets what depends on the signature or the ABI; may be NULL.
  void (*begin)(Placer *placer);
  void (*place)(Placer *placer, const FirabiPiece *piece);
  /// Says where va_arg finds an argument that is not ignored.
  void (*fetch)(VaArg *arg);
  Bank arguments[NUM_BANKS], results[NUM_BANKS];
  const char *staticChain; ///< NULL where nest has no register of its own.
  const char *stackPointer;
  unsigned stackStart; ///< From the stack pointer to the first argument.
  unsigned minStackSize;
};

struct Placer {
  const FirabiPlan *plan;
  const FirabiTarget *target;
  const FirabiValue *value;
  bool isResult, named;
  Bank banks[NUM_BANKS];
  uint32_t used[NUM_BANKS]; ///< A bit for each register.
  const char *stackPointer, *staticChain;
  uint64_t stackStart, minStackSize;
  uint64_t stack;        ///< The next free offset from stackStart.
  uint64_t position;     ///< The next free one, on a virtual machine.
  bool usesStack;        ///< A result that does is returned in memory instead.
  bool omitsUnusedStack; ///< There is no save area unless it holds data.
  FirabiPlacement *placement;
  FirabiStatus status;
  const char *refusal;
};

static inline void refuse(Placer *placer, const char *cause) {
  placer->status = FIRABI_UNSUPPORTED;
  placer->refusal = cause;
}

static inline bool hasVariadicPlan(const Placer *placer) {
  return placer->plan->flags & FIRABI_SIGNATURE_VARIADIC;
}

static inline bool isByVal(const Placer *placer) {
  return placer->value->passing == FIRABI_PASS_BYVAL;
}

/// The bytes behind a byval piece.
static inline Member byValMember(const Placer *placer) {
  uint64_t size = placer->value->type->size;
  return (Member){.size = size, .width = size};
}

/// At most `width` bytes of `member`, from `start` on.
static inline Member sliceOf(Member member, uint64_t start, uint64_t width) {
  member.offset += start;
  member.width = minOf(member.width - start, width);
  if (!member.isAddress)
    member.size = minOf(member.size - minOf(start, member.size), member.width);
  return member;
}

/// For a member that LLVM itself copies, and passes by pointer.
static inline Member addressOf(const Placer *placer, Member member) {
  return (Member){.offset = member.offset,
                  .size = member.size,
                  .width = placer->target->types.layout.pointerSize,
                  .scalar = FIRABI_SCALAR_POINTER,
                  .isAddress = true};
}

/// The first register after the last one used.
static inline unsigned nextRegister(const Placer *placer, BankIndex bank) {
  return placer->used[bank] ? 32U - (unsigned)__builtin_clz(placer->used[bank])
                            : 0;
}

/// Marks the first `count` registers as used, or all there are.
static inline void skipRegisters(Placer *placer, BankIndex bank,
                                 uint64_t count) {
  placer->used[bank] |=
      (uint32_t)((UINT64_C(1) << minOf(count, placer->banks[bank].count)) - 1);
}

/// Whether `count` registers are left; if not, notes that as the reason.
bool abiHasRegisters(Placer *placer, BankIndex bank, uint64_t count);

void abiAddSlot(Placer *placer, FirabiSlotKind kind, const char *name,
                uint64_t position, Member member);

static inline void inGPR(Placer *placer, const char *name, Member member) {
  abiAddSlot(placer, FIRABI_SLOT_REGISTER, name, 0, member);
}

static inline void inFPR(Placer *placer, const char *name, Member member) {
  abiAddSlot(placer, FIRABI_SLOT_FLOAT_REGISTER, name, 0, member);
}

/// Puts a member in the bank's next register, if there is one.
bool abiTryRegister(Placer *placer, BankIndex bank, Member member);

/// Puts a member at `offset` from stackStart.
void abiAtOffset(Placer *placer, uint64_t offset, Member member);

/// Puts a member in the next slots of `slotSize` bytes. On a big-endian target
/// a narrow one is right-justified.
void abiOnStack(Placer *placer, Member member, unsigned slotSize,
                unsigned alignment);

/// Word by word in GPRs while they last, and the rest on the stack.
void abiInWords(Placer *placer, Member member);

/// Refuses a vector, unless `isPlaceable`. Returns whether it refused.
bool abiRefuseVector(Placer *placer, Member member, bool isPlaceable);

/// Where LLVM packs unnamed arguments into a buffer, they have only an order.
/// Returns whether `piece` is of such an argument.
bool abiPlaceInBuffer(Placer *placer, const FirabiPiece *piece);

/// The whole rule of a target that has only GPRs and word-sized slots.
void abiPlaceWordByWord(Placer *placer, const FirabiPiece *piece);

#endif
