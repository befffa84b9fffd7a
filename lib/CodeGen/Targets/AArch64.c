// AAPCS64, "Parameter passing rules" and "Result return", with Apple's and
// Microsoft's deviations.
#include "Features.h"
#include "PlanBuilder.h"
#include "SlotBuilder.h"
#include "Stubs.h"
#include "Systems.h"
#include "VaArg.h"
#include "Win64.h"

static bool isShortVector(const FirabiType *type) {
  return type->size == 8 || type->size == 16;
}

/// "Homogeneous Aggregates": up to four reals or short vectors of one type.
static const FirabiType *homogeneousBase(const Planner *planner,
                                         const FirabiType *type) {
  const FirabiType *base = planner->target->abi.floatRegisterSize
                               ? armHomogeneousBaseOf(type, 4)
                               : NULL;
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
  } else if (isEmpty(type) || !type->size) {
    passNothing(planner);
  } else if (homogeneousBase(planner, type)) {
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
  bool isStandard = platformOf(planner) == PLATFORM_ELF &&
                    planner->target->abi.floatRegisterSize;
  if ((isStandard ? unadjustedAlignmentOf(type) : type->alignment) == 16) {
    passAs(planner, llvmInteger(16), 0);
    return;
  }
  LLVMType word = type->summary.hasNonPointer
                      ? llvmInteger(8)
                      : type->system->builtins.pointer.type.llvm;
  // On Windows an unnamed one may lie across x7 and the stack, as no array
  // does.
  bool isSplit = platformOf(planner) == PLATFORM_WINDOWS && !planner->named;
  passAs(planner, type->size > 8 && !isSplit ? llvmArray(word, 2) : word, 0);
  if (type->size > 8 && isSplit)
    passAs(planner, word, 8);
}

static void classifyArgument(Planner *planner, const FirabiType *type) {
  // Windows passes everything to a variadic function in integer registers.
  bool mayUseVectorRegisters =
      platformOf(planner) != PLATFORM_WINDOWS || !isVariadic(planner);
  const FirabiType *base =
      mayUseVectorRegisters ? homogeneousBase(planner, type) : NULL;
  const System *system = &planner->target->system;
  if ((system->traits & TRAIT_ARM64EC) && isVariadic(planner)) {
    abiClassifyWin64Argument(planner, type);
  } else if (isVector(type) && type->size < 8) {
    bool keepsSize =
        system->environment == ENV_ANDROID || system->environment == ENV_OHOS;
    passAs(planner, llvmInteger(keepsSize ? type->size : 4), 0);
  } else if (isVector(type) && type->size <= 16 && !mayUseVectorRegisters &&
             !planner->named) {
    because(planner, "unnamed: in integer registers, where va_arg looks");
    passAs(planner, llvmInteger(type->size), 0);
  } else if (!isAggregate(type) && type->size <= 16) {
    passNonComposite(planner, type);
  } else if (isEmpty(type) || !type->size) {
    passNothing(planner);
  } else if (base) {
    because(planner, "a homogeneous aggregate: one vector register a member");
    FirabiPiece *piece =
        passAs(planner, llvmArray(base->llvm, type->summary.numBases), 0);
    if (platformOf(planner) == PLATFORM_ELF) // Rule C.4.
      piece->stackAlignment = unadjustedAlignmentOf(type) >= 16 ? 16 : 8;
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
      placer->value == placer->plan->values &&
      !(piece->attributes & FIRABI_ATTR_INREG)) {
    inGPR(placer, "x8", first);
    return;
  }
  if ((placer->target->system.traits & TRAIT_ARM64EC) &&
      hasVariadicPlan(placer))
    refuse(placer, "firabi cannot place the arguments of a variadic function");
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
      for (uint64_t start = 0; start < member.width; start += 8)
        abiTryRegister(placer, GPR, sliceOf(member, start, 8));
    else
      abiTryRegister(placer, FPR, member);
  }
  placer->stack = alignTo(placer->stack, slot);
}

/// "The va_arg() macro". Apple and Microsoft have only a pointer to the stack.
static void fetch(VaArg *arg) {
  const FirabiPiece *piece = arg->value->pieces;
  Member first = abiFirstMemberOf(arg);
  Platform platform = arg->target->spec.platform;
  unsigned alignment = piece->stackAlignment ? piece->stackAlignment
                       : platform == PLATFORM_DARWIN && isBlock(piece)
                           ? 8
                           : abiNaturalAlignmentOf(arg);
  abiFetchFromSlots(arg, 8, alignment, false);
  if (platform != PLATFORM_ELF)
    return;
  arg->areas[GPR] = (SaveArea){8,
                               24,
                               4,
                               .scale = 1,
                               .closes = true,
                               .counterAlignment = first.width == 16 ? 16 : 0};
  arg->areas[FPR] = (SaveArea){16, 28, 4, .scale = 1, .closes = true};
  for (uint64_t i = 0; i < abiNumMembers(piece); ++i) {
    Member member = abiMemberOf(piece, i);
    if (member.lanes || isFloatMember(member))
      abiFetchFromRegister(arg, FPR, 16, member, 0);
    else
      abiFetchFromRegister(arg, GPR, (unsigned)alignTo(member.width, 8), member,
                           0);
  }
}

#define BANKS                                                                  \
  {BANK("GPR", "x0", "x1", "x2", "x3", "x4", "x5", "x6", "x7"),                \
   BANK("vector register", "v0", "v1", "v2", "v3", "v4", "v5", "v6", "v7")}

static const Locator locator = {.place = place,
                                .fetch = fetch,
                                .arguments = BANKS,
                                .results = BANKS,
                                .staticChain = "x15",
                                .stackPointer = "sp"};

#define SPACES "-p270:32:32-p271:32:32-p272:64:64"
#define WIDE "-i64:64-i128:128-n32:64-S128-Fn32"
#define COFF "e-m:w" SPACES "-p:64:64-i32:32" WIDE
#define ELF SPACES "-i8:8:32-i16:16:32" WIDE

static const NamedABI standard[] = {
    {.name = "", .alias = "aapcs", .floatRegisterSize = 16}, {0}};
static const NamedABI darwin[] = {
    {.name = "", .alias = "darwinpcs", .floatRegisterSize = 16}, {0}};
/// The soft-float variant is only for a processor that has no FPU.
static const NamedABI withoutFPU[] = {
    {.name = "", .alias = "aapcs", .floatRegisterSize = 16},
    {.name = "aapcs-soft"},
    {0}};

static const char *adapt(FirabiTarget *target, const char *features) {
  const System *system = &target->system;
  TargetSpec *spec = &target->spec;
  Layout *layout = &spec->layout;
  spec->lacksFloatRegisters = abiLacksFeature(features, "fp-armv8");
  if (spec->lacksFloatRegisters)
    spec->abis = withoutFPU;
  spec->toolchain.hasTrampolines = system->os == OS_LINUX;
  if (!(system->traits & TRAIT_ARM64EC))
    spec->toolchain.stubs = &abiAArch64Stubs;
  layout->unsignedWChar = system->os != OS_NETBSD && system->os != OS_OPENBSD &&
                          system->os != OS_DARWIN;
  layout->llvm = system->format == FORMAT_COFF    ? COFF
                 : system->format == FORMAT_MACHO ? "e-m:o" SPACES WIDE
                                                  : "e-m:e" ELF;
  if (system->os == OS_DARWIN) {
    spec->platform = PLATFORM_DARWIN;
    spec->abis = darwin;
    layout->unsignedChar = layout->unnamedBitsAlign = false;
    layout->longDouble = FIRABI_SCALAR_DOUBLE;
  } else if (system->os == OS_WINDOWS) {
    spec->platform = PLATFORM_WINDOWS;
    abiApplyWindows(layout);
    layout->longDouble = FIRABI_SCALAR_DOUBLE;
  } else if (system->traits & TRAIT_ILP32) {
    return "AArch64's ILP32, on whose sizes clang and LLVM disagree";
  } else {
    layout->vaList = "pppii";
  }
  return NULL;
}

const TargetSpec abiAArch64 = {
    .layout = {.rightSince = {[RARE_BFLOAT] = 19},
               .pointerSize = 8,
               .maxVectorAlignment = 16,
               .unsignedChar = true,
               .unnamedBitsAlign = true,
               .hasCheapUnalignedAccess = true,
               .longDouble = FIRABI_SCALAR_FP128,
               .hasInt128 = true},
    .classifier = {NULL, classifyResult, classifyArgument},
    .locator = &locator,
    .adapt = adapt,
    .backEndFault = FAULT_IGNORES_ALIGNSTACK,
    .classRule = CLASS_RESULT_INREG,
    .abis = standard,
    .vectorRegisterSize = 16};
