// AAPCS32, "Parameter Passing", "Result Return" and the VFP variant.
#include "Features.h"
#include "PlanBuilder.h"
#include "SlotBuilder.h"
#include "Stubs.h"
#include "Systems.h"
#include "VaArg.h"

/// A "VFP co-processor register candidate". Variadic functions have none.
static const FirabiType *candidateBase(const Planner *planner,
                                       const FirabiType *type) {
  if (!planner->target->abi.floatRegisterSize || isVariadic(planner))
    return NULL;
  const FirabiType *base = armHomogeneousBaseOf(type, 4);
  if (!base)
    return NULL;
  bool suits = isVector(base) ? base->size == 8 || base->size == 16
                              : base->size == 4 || base->size == 8;
  return suits ? base : NULL;
}

/// ARMv7 has no half-precision vectors; their bits go in integer vectors.
static bool hasHalfLanes(const FirabiType *type) {
  return isVector(type) && type->summary.hasHalfLanes;
}

static LLVMType wordVector(const FirabiType *type) {
  return llvmVector(llvmInteger(4), type->size / 4);
}

static FirabiPiece *passCandidate(Planner *planner, const FirabiType *type,
                                  const FirabiType *base) {
  because(planner, "a homogeneous aggregate: one VFP register a member");
  return passAs(planner,
                type->summary.hasHalfLanes
                    ? llvmArray(wordVector(base), type->summary.numBases)
                    : type->llvm,
                0);
}

static void passAsWords(Planner *planner, const FirabiType *type,
                        bool isResult) {
  if (type->size > 16)
    abiPassInMemory(planner, type, isResult, "larger than 16 bytes: in memory");
  else
    passAs(planner, type->size <= 4 ? llvmInteger(4) : wordVector(type), 0);
}

static void classifyResult(Planner *planner, const FirabiType *type) {
  const FirabiType *base = candidateBase(planner, type);
  if (hasHalfLanes(type) || (isVector(type) && type->size > 16)) {
    passAsWords(planner, type, true);
  } else if (!isAggregate(type)) {
    passScalar(planner, type, 4);
  } else if (isEmpty(type) || !type->size) {
    passNothing(planner);
  } else if (base) {
    passCandidate(planner, type, base);
  } else if (type->size <= 4) {
    because(planner, "at most 4 bytes: as an integer");
    passAs(planner, llvmInteger(type->size == 3 ? 4 : type->size), 0);
  } else {
    abiPassInMemory(planner, type, true, "larger than 4 bytes: in memory");
  }
}

static void classifyArgument(Planner *planner, const FirabiType *type) {
  const FirabiType *base = candidateBase(planner, type);
  // Rule C.3: what is aligned to 8 starts in an even register.
  unsigned wordSize = unadjustedAlignmentOf(type) > 4 ? 8 : 4;
  if (hasHalfLanes(type) ||
      (isVector(type) && type->size <= 4 &&
       planner->target->system.environment != ENV_ANDROID)) {
    passAsWords(planner, type, false);
  } else if (!isAggregate(type)) {
    passScalar(planner, type, 4);
  } else if (isEmpty(type) || !type->size) {
    passNothing(planner);
  } else if (base) {
    FirabiPiece *piece = passCandidate(planner, type, base);
    if (unadjustedAlignmentOf(type) > base->alignment && wordSize == 8 &&
        !type->summary.hasHalfLanes)
      piece->stackAlignment = 8;
  } else {
    because(planner, "word by word: in core registers, then on the stack");
    // LLVM gives both forms the same places; byval spares it a long array.
    if (type->size > 64)
      abiPassIndirect(planner, FIRABI_PASS_BYVAL, wordSize, NULL);
    else
      passAs(planner,
             llvmArray(llvmInteger(wordSize), divideCeil(type->size, wordSize)),
             0);
  }
}

static void beginPlacing(Placer *placer) {
  if (!placer->target->abi.floatRegisterSize || hasVariadicPlan(placer))
    placer->banks[FPR].count = 0;
  else
    placer->staticChain = NULL; // LLVM's VFP variant has no rule for it.
}

/// Rule C.1.vfp: the lowest free run of registers, which may fill a gap that an
/// earlier, wider argument left.
static bool tryVFPRegisters(Placer *placer, const FirabiPiece *piece) {
  static const char *const doubles[] = {"d0", "d1", "d2", "d3",
                                        "d4", "d5", "d6", "d7"};
  static const char *const quads[] = {"q0", "q1", "q2", "q3"};
  unsigned singles = (unsigned)divideCeil(abiMemberOf(piece, 0).width, 4);
  unsigned count = (unsigned)abiNumMembers(piece);
  const char *const *names = singles == 1   ? placer->banks[FPR].names
                             : singles == 2 ? doubles
                                            : quads;
  for (unsigned start = 0; start + singles * count <= 16; start += singles) {
    uint32_t run = ((1U << singles * count) - 1) << start;
    if (placer->used[FPR] & run)
      continue;
    placer->used[FPR] |= run;
    for (unsigned i = 0; i < count; ++i)
      inFPR(placer, names[start / singles + i], abiMemberOf(piece, i));
    return true;
  }
  // Rule C.2.vfp: once one goes on the stack, no gap is filled any more.
  skipRegisters(placer, FPR, 16);
  return abiHasRegisters(placer, FPR, 1);
}

static void place(Placer *placer, const FirabiPiece *piece) {
  Member first = abiMemberOf(piece, 0);
  if (abiRefuseVector(placer, first,
                      first.scalar != FIRABI_SCALAR_HALF &&
                          (first.width == 8 || first.width == 16)))
    return;
  bool isCandidate =
      placer->banks[FPR].count &&
      (first.lanes || (isFloatMember(first) && first.width <= 8));
  if (isCandidate && tryVFPRegisters(placer, piece))
    return;
  Member whole = first;
  unsigned alignment = first.width >= 8 || piece->stackAlignment ? 8 : 4;
  if (isByVal(placer)) {
    whole = byValMember(placer);
    alignment = placer->value->alignment;
  } else if (isBlock(piece)) {
    whole = (Member){.offset = piece->offset,
                     .size = piece->size,
                     .width = llvmSize(piece->type)};
  }
  if (!isCandidate) {
    skipRegisters(
        placer, GPR,
        alignTo(nextRegister(placer, GPR), alignment / 4)); // Rule C.3.
    // Rule C.5: only the first argument on the stack may start in registers.
    bool maySplit = !placer->stack || (!isBlock(piece) && !isByVal(placer));
    if (abiHasRegisters(placer, GPR,
                        maySplit ? 1 : divideCeil(whole.width, 4))) {
      abiInWords(placer, whole);
      return;
    }
    skipRegisters(placer, GPR, 4);
  }
  abiOnStack(placer, whole, 4, alignment);
}

static void fetch(VaArg *arg) {
  abiFetchFromSlots(arg, 4, (unsigned)minOf(abiNaturalAlignmentOf(arg), 8),
                    false);
}

#define BANKS                                                                  \
  {BANK("core register", "r0", "r1", "r2", "r3"),                              \
   BANK("VFP register", "s0", "s1", "s2", "s3", "s4", "s5", "s6", "s7", "s8",  \
        "s9", "s10", "s11", "s12", "s13", "s14", "s15")}

static const Locator locator = {.begin = beginPlacing,
                                .place = place,
                                .fetch = fetch,
                                .arguments = BANKS,
                                .results = BANKS,
                                .staticChain = "r12",
                                .stackPointer = "sp"};

#define HARD(standard)                                                         \
  {.name = "hard",                                                             \
   .alias = (standard),                                                        \
   .floatRegisterSize = 8,                                                     \
   .features = "+vfp2sp"}
#define SOFT(standard) {.name = "soft", .alias = (standard)}
static const NamedABI abis[2][2][2] = {
    {{SOFT("aapcs")}, {SOFT("aapcs-linux")}},
    {{HARD("aapcs")}, {HARD("aapcs-linux")}}};

static const char *adapt(FirabiTarget *target, const char *features) {
  const System *system = &target->system;
  Layout *layout = &target->spec.layout;
  OS os = system->os;
  if (system->format == FORMAT_MACHO || os == OS_DARWIN ||
      (os == OS_NETBSD && !(system->traits & TRAIT_EABI)))
    return "32-bit Arm's old conventions, APCS and AAPCS16";
  if (os == OS_FUCHSIA && !(system->traits & TRAIT_HARD_FLOAT))
    return "Fuchsia on 32-bit Arm, which is hard-float to clang but not to "
           "LLVM; add -eabihf";
  bool isHard = (system->traits & TRAIT_HARD_FLOAT) || os == OS_WINDOWS;
  // LLVM takes the convention from the triple, and the registers from these.
  if (isHard && (abiHasFeature(features, "soft-float") ||
                 abiHasFeature(features, "soft-float-abi")))
    return "soft float on a hard-float Arm triple; name one that ends in eabi";
  target->spec.abis = abis[isHard][os == OS_LINUX];
  if (os != OS_WINDOWS && !abiHasFeature(features, "neon"))
    target->spec.missingVectorFeature = "+neon";
  // A processor with no system may have only 16-bit instructions.
  if (os == OS_LINUX || (os != OS_NONE && !isHard))
    target->spec.toolchain.stubs = isHard ? &abiArmLinuxStubs : &abiArmStubs;
  layout->unsignedWChar = os != OS_NETBSD && os != OS_OPENBSD;
  layout->llvm = MANGLED_LAYOUT(
      system, "e", "-p:32:32-Fi8-i64:64-v128:64:128-a:0:32-n32-S64");
  if (os == OS_WINDOWS)
    abiApplyWindows(layout);
  else
    layout->vaList = "p";
  if (system->environment == ENV_ANDROID)
    layout->maxVectorAlignment = 0;
  return NULL;
}

const TargetSpec abiArm = {
    .layout = {.pointerSize = 4,
               .int128Alignment = 8,
               .maxVectorAlignment = 8,
               .llvmVector128Alignment = 8,
               .unnamedBitsAlign = true,
               .hasCheapUnalignedAccess = true,
               .unsignedChar = true},
    .classifier = {NULL, classifyResult, classifyArgument},
    .locator = &locator,
    .adapt = adapt,
    .toolchain = {.isUnknownToFlang = true}};
