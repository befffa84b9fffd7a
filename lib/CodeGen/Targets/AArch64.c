// AAPCS64, "Parameter passing rules" and "Result return", with Apple's and
// Microsoft's deviations.
#include "PlanBuilder.h"
#include "SlotBuilder.h"

static bool isShortVector(const FirabiType *type) {
  return type->size == 8 || type->size == 16;
}

/// "Homogeneous Aggregates": up to four reals or short vectors of one type.
static const FirabiType *homogeneousBase(const FirabiType *type) {
  const FirabiType *base = homogeneousBaseOf(type, 4);
  return base && (isReal(base) || isShortVector(base)) ? base : NULL;
}

static Platform platformOf(const Planner *planner) {
  return planner->target->spec.platform;
}

/// Only Apple has the caller extend narrow integers.
static void passNonComposite(Planner *planner, const FirabiType *type) {
  passScalar(planner, type, platformOf(planner) == PLATFORM_DARWIN ? 4 : 0);
}

static void classifyResult(Planner *planner, const FirabiType *type) {
  if (!isAggregate(type) && type->size <= 16) {
    passNonComposite(planner, type);
  } else if (isEmpty(type)) {
    passNothing(planner);
  } else if (homogeneousBase(type)) {
    because(planner, "a homogeneous aggregate: one vector register a member");
    passWhole(planner, type);
  } else if (type->size > 16) {
    abiPassInMemory(planner, type, true, "larger than 16 bytes: in memory");
  } else {
    because(planner, "at most 16 bytes: as integers");
    bool isPair = type->size > 8 && type->alignment < 16;
    passAs(planner,
           isPair ? llvmArray(llvmInteger(8), 2) : llvmInteger(type->size), 0);
  }
}

/// Rule B.5 rounds the size up to 8 bytes; C.10 puts a composite that is
/// aligned to 16 in an even register pair, as LLVM does for an i128.
static void passSmallComposite(Planner *planner, const FirabiType *type) {
  because(planner, "at most 16 bytes: as integers");
  if (type->alignment == 16) {
    passAs(planner, llvmInteger(16), 0);
    return;
  }
  LLVMType word = type->leaves.hasNonPointer ? llvmInteger(8)
                                             : type->leaves.first->type->llvm;
  passAs(planner, type->size > 8 ? llvmArray(word, 2) : word, 0);
}

static void classifyArgument(Planner *planner, const FirabiType *type) {
  // Windows passes everything to a variadic function in integer registers.
  bool mayUseVectorRegisters =
      platformOf(planner) != PLATFORM_WINDOWS || !isVariadic(planner);
  const FirabiType *base = mayUseVectorRegisters ? homogeneousBase(type) : NULL;
  if (isVector(type) && type->size < 8) {
    passAs(planner, llvmInteger(4), 0);
  } else if (!isAggregate(type) && type->size <= 16) {
    passNonComposite(planner, type);
  } else if (isEmpty(type)) {
    passNothing(planner);
  } else if (base) {
    because(planner, "a homogeneous aggregate: one vector register a member");
    FirabiPiece *piece =
        passAs(planner, llvmArray(base->llvm, type->leaves.count), 0);
    if (platformOf(planner) == PLATFORM_ELF) // Rule C.4.
      piece->stackAlignment = type->alignment >= 16 ? 16 : 8;
  } else if (type->size > 16) {
    abiPassInMemory(planner, type, false, // Rule B.4.
                    "larger than 16 bytes: a pointer to a copy");
  } else {
    passSmallComposite(planner, type);
  }
}

/// Stage C. A value goes whole in its bank or on the stack, and then closes the
/// bank. Apple packs named arguments on the stack at their own alignment.
static void place(Placer *placer, const FirabiPiece *piece) {
  Platform platform = placer->target->spec.platform;
  bool darwin = platform == PLATFORM_DARWIN;
  Member first = abiMemberOf(piece, 0);
  if (piece->role == FIRABI_ROLE_ADDRESS &&
      placer->value == placer->plan->values) {
    inGPR(placer, "x8", first);
    return;
  }
  if (abiRefuseVector(placer, first, first.width == 8 || first.width == 16))
    return;
  bool asIntegers = platform == PLATFORM_WINDOWS && hasVariadicPlan(placer) &&
                    !placer->isResult;
  BankIndex bank =
      first.lanes || (isFloatMember(first) && !asIntegers) ? FPR : GPR;
  uint64_t count = abiNumMembers(piece);
  uint64_t needed = bank == GPR && first.width == 16 ? 2 * count : count;
  if (bank == GPR && first.width == 16 && !darwin) // Rule C.10.
    skipRegisters(placer, GPR, alignTo(nextRegister(placer, GPR), 2));
  bool fits =
      (placer->named || !darwin) && abiHasRegisters(placer, bank, needed);
  unsigned slot = darwin && placer->named ? 1 : 8;
  if (!fits) {
    skipRegisters(placer, bank, 8);
    uint64_t alignment = piece->stackAlignment ? piece->stackAlignment
                         : darwin && !placer->named && isBlock(piece)
                             ? 8
                             : first.width;
    placer->stack = alignTo(placer->stack, maxOf(slot, alignment));
  }
  for (uint64_t i = 0; i < count; ++i) {
    Member member = abiMemberOf(piece, i);
    if (!fits)
      abiOnStack(placer, member, 1, 1);
    else if (bank == GPR)
      abiInWords(placer, member);
    else
      abiTryRegister(placer, FPR, member);
  }
  placer->stack = alignTo(placer->stack, slot);
}

#define BANKS                                                                  \
  {BANK("GPR", "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7"),                \
   BANK("vector register", "v0", "v1", "v2", "v3", "v4", "v5", "v6", "v7")}

static const Locator locator = {.place = place,
                                .arguments = BANKS,
                                .results = BANKS,
                                .staticChain = "x15",
                                .stackPointer = "sp"};

#define AARCH64                                                                \
  .layout.pointerSize = 8, .layout.maxVectorAlignment = 16,                    \
  .classifier = {NULL, classifyResult, classifyArgument}, .locator = &locator, \
  .vectorRegisterSize = 16

const TargetSpec abiAArch64Linux = {
    AARCH64, .layout.unsignedChar = true,
    .layout.llvm = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-"
                   "i64:64-i128:128-n32:64-S128-Fn32"};

const TargetSpec abiAArch64Darwin = {
    AARCH64, .platform = PLATFORM_DARWIN,
    .layout.llvm = "e-m:o-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-"
                   "n32:64-S128-Fn32"};

const TargetSpec abiAArch64Windows = {
    AARCH64, .platform = PLATFORM_WINDOWS, .layout.emptyRecordSize = 4,
    .layout.llvm = "e-m:w-p270:32:32-p271:32:32-p272:64:64-p:64:64-i32:32-"
                   "i64:64-i128:128-n32:64-S128-Fn32"};
