// The vocabulary in which a target says how a value travels.
#ifndef FIRABI_PLANBUILDER_H
#define FIRABI_PLANBUILDER_H

#include "PlanInfo.h"

/// What the signature has left to spend. A rule may copy it, try, and commit.
typedef struct RegisterBudget {
  unsigned integers;
  unsigned floats;
  unsigned reservedFloats; ///< Set aside for arguments still to come.
  uint64_t offset; ///< Where arguments lie as if in one block of memory.
} RegisterBudget;

struct Planner {
  const FirabiTarget *target;
  const FirabiSignature *signature;
  const Classifier *classifier;
  RegisterBudget budget;
  FirabiValue *value; ///< The one being classified.
  bool named;
  uint8_t attributes; ///< Given to each piece added from now on to this value.
  uint8_t resultForm;
  FirabiStatus status; ///< Too many pieces, a refusal, or out of memory.
  const char *refusal; ///< Set with FIRABI_UNSUPPORTED.
  FirabiPlan *plan;
  FirabiPiece *next, *end;
  uint32_t nextIndex;
  FirabiPiece discarded; ///< Takes the pieces for which there is no memory.
};

static inline bool isVariadic(const Planner *planner) {
  return planner->signature->flags & FIRABI_SIGNATURE_VARIADIC;
}

static inline bool isKernel(const Planner *planner) {
  return planner->signature->convention == FIRABI_CC_KERNEL;
}

static inline bool followsGCC(const Planner *planner) {
  return planner->target->abi.followsGCC ||
         (planner->signature->flags & FIRABI_SIGNATURE_GCC);
}

static inline void because(Planner *planner, const char *text) {
  planner->value->reason = (Reason){.text = text};
}

static inline void becauseOfBudget(Planner *planner, RegisterKind registers,
                                   uint64_t needed, unsigned left,
                                   const char *outcome) {
  planner->value->reason =
      (Reason){outcome, (uint32_t)minOf(needed, UINT32_MAX), (uint8_t)left,
               (uint8_t)registers};
}

/// Spends `count` registers, or all that are left.
static inline void spend(unsigned *left, uint64_t count) {
  *left -= (unsigned)minOf(count, *left);
}

/// Moves the pieces to a larger array; false if memory runs out.
bool abiGrowPieces(Planner *planner);

/// Adds a piece to the value, for the caller to fill in.
static inline FirabiPiece *reservePiece(Planner *planner) {
  if (__builtin_expect(planner->next == planner->end, 0) &&
      !abiGrowPieces(planner))
    return &planner->discarded;
  ++planner->value->numPieces;
  return planner->next++;
}

static inline FirabiPiece *addPiece(Planner *planner, FirabiRole role,
                                    const LLVMType *type, uint64_t offset,
                                    uint64_t size) {
  FirabiPiece *piece = reservePiece(planner);
  piece->type = *type;
  piece->offset = offset;
  piece->size = size;
  piece->index = planner->nextIndex++;
  piece->role = (uint8_t)role;
  piece->stackAlignment = 0;
  piece->attributes = planner->attributes;
  return piece;
}

/// Carries the bytes from `offset` on as a `type`, as far as the value reaches.
static inline FirabiPiece *passAs(Planner *planner, LLVMType type,
                                  uint64_t offset) {
  uint64_t end = planner->value->type->size;
  return addPiece(planner, FIRABI_ROLE_DATA, &type, offset,
                  minOf(llvmSize(type), end - minOf(offset, end)));
}

/// Passes a member of the value as LLVM's own type for it.
static inline FirabiPiece *passField(Planner *planner, const FirabiType *type,
                                     uint64_t offset) {
  return addPiece(planner, FIRABI_ROLE_DATA, &type->llvm, offset,
                  type->llvm.bits == 80 ? 10 : type->size);
}

/// The same for the value itself, or for the one member that starts it.
static inline FirabiPiece *passWhole(Planner *planner, const FirabiType *type) {
  return passField(planner, type, 0);
}

/// Passes a scalar, extending an integer narrower than `extendBelow` bytes.
static inline void passScalar(Planner *planner, const FirabiType *type,
                              unsigned extendBelow) {
  FirabiPiece *piece = passWhole(planner, type);
  if (type->size < extendBelow && isIntegral(type))
    piece->attributes |=
        type->isSigned ? FIRABI_ATTR_SIGNEXT : FIRABI_ATTR_ZEROEXT;
}

/// `cause` goes on from the target's name, to make a sentence.
static inline void refusePlan(Planner *planner, const char *cause) {
  planner->status = FIRABI_UNSUPPORTED;
  planner->refusal = cause;
}

/// For a rule that passes a record as its LLVM form, where that form would
/// leave some of a union's bytes behind.
static inline void refuseIfDataIsLost(Planner *planner,
                                      const FirabiType *type) {
  if (type->summary.losesData)
    refusePlan(planner,
               "passes a union as one member, whose padding is another's data");
}

static inline void passNothing(Planner *planner) {
  planner->value->passing = FIRABI_PASS_IGNORED;
  because(planner, "holds no data");
}

static inline void passInRegisters(Planner *planner) {
  planner->attributes |= FIRABI_ATTR_INREG;
}

/// Makes the result a struct even if it has a single piece.
static inline void returnAsStruct(Planner *planner, bool packed) {
  planner->resultForm =
      packed ? FIRABI_RESULT_PACKED_STRUCT : FIRABI_RESULT_STRUCT;
}

/// Passes an address; `passing` says what lies there.
void abiPassIndirect(Planner *planner, FirabiPassing passing,
                     unsigned alignment, const char *reason);

/// A pointer to a copy for an argument, sret for the result.
void abiPassInMemory(Planner *planner, const FirabiType *type, bool isResult,
                     const char *reason);

void abiPassPadding(Planner *planner, LLVMType type);

/// One piece for each leaf; there are at most MAX_LEAVES.
void abiPassLeaves(Planner *planner, const FirabiType *type);

/// One piece for each field of a record; any other type goes whole.
void abiPassFields(Planner *planner, const FirabiType *type);

/// Covers the bytes from `begin` to `end` with integers of `wordSize` bytes,
/// and a narrower one for what remains.
void abiPassWords(Planner *planner, uint64_t begin, uint64_t end,
                  unsigned wordSize);

/// The rules of a psABI that has none for aggregates: they go in memory, and
/// integers are extended to 32 bits.
void abiClassifyPlainResult(Planner *planner, const FirabiType *type);
void abiClassifyPlainArgument(Planner *planner, const FirabiType *type);

#endif
