// 64-bit PowerPC ELF: ELFv2, section 2.2.4, "Parameter Passing in Registers",
// and 2.2.6, "Return Values"; ELFv1 (1.9), sections 3.2.3 and 3.2.5.
#include "AIX.h"
#include "Features.h"
#include "PlanBuilder.h"
#include "PowerPC.h"
#include "Stubs.h"
#include "VaArg.h"

static bool isELFv2(const Planner *planner) {
  return planner->target->abi.elfV2;
}

/// What a floating-point or vector register can carry.
static bool isRegisterType(const FirabiType *type) {
  return isVector(type) ? type->size == 16 : isReal(type) && type->size >= 4;
}

static const FirabiType *homogeneousBase(const Planner *planner,
                                         const FirabiType *type) {
  const FirabiType *base = isELFv2(planner) ? homogeneousBaseOf(type, 8) : NULL;
  if (base && isReal(base) && planner->target->spec.lacksFloatRegisters)
    return NULL;
  // Eight registers at most, of which a pair of doubles takes two.
  if (base && isDoubleDouble(base->llvm.scalar) && type->summary.numBases > 4)
    return NULL;
  return base && isRegisterType(base) ? base : NULL;
}

static void passHomogeneous(Planner *planner, const FirabiType *type,
                            const FirabiType *base) {
  because(planner, "a homogeneous aggregate: one register a member");
  passAs(planner, llvmArray(base->llvm, type->summary.numBases), 0);
}

/// Handles all but records and arrays.
static bool classifyFundamental(Planner *planner, const FirabiType *type,
                                bool isResult) {
  if (isComplex(type)) {
    // Unlike a record of two reals, it takes a doubleword for each part.
    because(planner, "a complex travels as two reals");
    abiPassLeaves(planner, type);
  } else if (isVector(type) && type->size > 16) {
    abiPassInMemory(planner, type, isResult,
                    "larger than 16 bytes: by pointer");
  } else if (isVector(type) && type->size < 16) {
    passAs(planner, llvmInteger(type->size), 0);
  } else if (!isAggregate(type)) {
    passScalar(planner, type, 8);
  } else {
    return false;
  }
  return true;
}

static void classifyResult(Planner *planner, const FirabiType *type) {
  if (classifyFundamental(planner, type, true))
    return;
  const FirabiType *base = homogeneousBase(planner, type);
  if (base) {
    passHomogeneous(planner, type, base);
  } else if (!isELFv2(planner) || type->size > 16) {
    abiPassInMemory(planner, type, true,
                    isELFv2(planner) ? "larger than 16 bytes: in memory"
                                     : "ELFv1 returns records in memory");
  } else if (!type->size) {
    passNothing(planner);
  } else {
    because(planner, "at most 16 bytes: as integers");
    abiPassWords(planner, 0, type->size > 8 ? 16 : type->size, 8);
  }
}

static void classifyArgument(Planner *planner, const FirabiType *type) {
  if (classifyFundamental(planner, type, false))
    return;
  const FirabiType *single = singleElementOf(type);
  const FirabiType *base = homogeneousBase(planner, type);
  unsigned wordSize = type->alignment >= 16 ? 16 : 8;
  if (single && isRegisterType(single)) {
    because(planner, "a record of one real or vector travels as that");
    passInRegisters(planner);
    passWhole(planner, single);
  } else if (base) {
    passHomogeneous(planner, type, base);
  } else {
    because(planner, "as in memory: in GPRs, then in the parameter save area");
    // LLVM gives all three forms the same places.
    if (!type->size || type->size > 64)
      abiPassIndirect(planner, FIRABI_PASS_BYVAL, wordSize, NULL);
    else if (type->size <= 8)
      passAs(planner, llvmInteger(type->size), 0);
    else
      passAs(planner,
             llvmArray(llvmInteger(wordSize), divideCeil(type->size, wordSize)),
             0);
  }
}

static void beginPlacing(Placer *placer) {
  bool elfV2 = placer->target->abi.elfV2;
  placer->stackStart = elfV2 ? 32 : 48;
  placer->omitsUnusedStack = elfV2 && !hasVariadicPlan(placer);
}

/// Every argument has its place in the save area, even if it travels in an FPR.
/// The members of an array are packed there; all else fills doublewords.
static void placeMember(Placer *placer, Member member, bool isPacked) {
  bool isQuad = isFloatMember(member) && member.width == 16;
  bool wantsVR = member.lanes || (isQuad && placer->target->abi.elfV2);
  bool wantsFPR = isFloatMember(member) && member.width >= 4 && !isQuad;
  if (wantsVR || (isPacked && member.width == 16))
    placer->stack = alignTo(placer->stack, 16);
  uint64_t offset = placer->stack;
  placer->stack += isPacked ? member.width : alignTo(member.width, 8);
  bool placed = (wantsVR || wantsFPR) &&
                abiTryRegister(placer, wantsVR ? VR : FPR, member);
  if (placed && !hasVariadicPlan(placer))
    return;
  if (!isPacked && member.width < 8 && placer->target->types.layout.bigEndian)
    offset += 8 - member.width;
  placeInSaveArea(placer, offset, member);
}

static void place(Placer *placer, const FirabiPiece *piece) {
  if (placer->isResult) {
    placePowerPCResult(placer, piece);
    return;
  }
  if (isByVal(placer)) {
    placer->stack = alignTo(placer->stack, placer->value->alignment);
    placeMember(placer, byValMember(placer), false);
  }
  for (uint64_t i = 0; !isByVal(placer) && i < abiNumMembers(piece); ++i) {
    Member member = abiMemberOf(piece, i);
    if (isDoubleDouble(member.scalar))
      for (unsigned half = 0; half < 2; ++half)
        placeMember(placer, halfOf(member, half), true);
    else if (!abiRefuseVector(placer, member, member.width == 16))
      placeMember(placer, member,
                  isBlock(piece) &&
                      (isFloatMember(member) || member.width >= 8));
  }
  placer->stack = alignTo(placer->stack, 8);
  skipRegisters(placer, GPR, placer->stack / 8);
}

static void fetch(VaArg *arg) {
  Member first = abiFirstMemberOf(arg);
  bool isLoose = arg->value->passing == FIRABI_PASS_DIRECT &&
                 (isDoubleDouble(first.scalar) || isIntegral(arg->value->type));
  fetchFromSaveArea(arg, 8, isLoose ? 8 : abiNaturalAlignmentOf(arg), true);
}

static const Locator locator = {POWERPC_LOCATOR, .begin = beginPlacing,
                                .place = place, .fetch = fetch,
                                .minStackSize = 64};

/// Only Linux and AIX spell out the alignments of the stack and wide vectors.
#define BASE_LAYOUT "-i64:64-i128:128-n32:64"
#define LINUX_LAYOUT BASE_LAYOUT "-S128-v256:256:256-v512:512:512"
#define ELFV1(start, rest)                                                     \
  {.name = "elfv1",                                                            \
   .isBackEndOption = true,                                                    \
   .dataLayout = start "-Fi64" rest,                                           \
   .stubs = &abiELFv1Stubs}
#define ELFV2(start, rest)                                                     \
  {.name = "elfv2",                                                            \
   .elfV2 = true,                                                              \
   .isBackEndOption = true,                                                    \
   .dataLayout = start "-Fn32" rest,                                           \
   .stubs = &abiELFv2Stubs}

/// Each is indexed by whether the system is Linux.
static const NamedABI littleEndianABIs[2][2] = {{ELFV2("e-m:e", BASE_LAYOUT)},
                                                {ELFV2("e-m:e", LINUX_LAYOUT)}};
static const NamedABI bigEndianABIs[2][3] = {
    {ELFV1("E-m:e", BASE_LAYOUT), ELFV2("E-m:e", BASE_LAYOUT)},
    {ELFV1("E-m:e", LINUX_LAYOUT), ELFV2("E-m:e", LINUX_LAYOUT)}};
static const NamedABI playStation3[2] = {ELFV1("E-m:e-p:32:32", BASE_LAYOUT)};

static const char *adapt(FirabiTarget *target, const char *features) {
  const System *system = &target->system;
  TargetSpec *spec = &target->spec;
  OS os = system->os;
  spec->lacksFloatRegisters = abiLacksFeature(features, "hard-float");
  spec->layout.longDouble = powerPCLongDouble(system);
  spec->abis = spec->layout.bigEndian ? bigEndianABIs[os == OS_LINUX]
                                      : littleEndianABIs[os == OS_LINUX];
  if (system->format == FORMAT_COFF && os != OS_WINDOWS && os != OS_UEFI)
    return "PowerPC with COFF objects";
  spec->toolchain.hasTrampolines = os == OS_LINUX && !spec->layout.bigEndian;
  noteMissingVSX(spec, features);
  if (!spec->layout.bigEndian)
    return os == OS_AIX || os == OS_PS3
               ? "a little-endian form of this big-endian system"
               : NULL;
  if (os == OS_AIX) {
    abiUseAIX(spec);
  } else if (os == OS_PS3) {
    spec->abis = playStation3;
    spec->layout.pointerSize = 4;
  } else if (os == OS_OPENBSD || system->environment == ENV_MUSL ||
             system->environment == ENV_OHOS ||
             (os == OS_FREEBSD &&
              (!system->version || system->version >= 13))) {
    ++spec->abis; // These never had ELFv1.
  }
  return NULL;
}

#define PPC64                                                                  \
  .layout.pointerSize = 8, .layout.unsignedChar = true,                        \
  .layout.hasInt128 = true, .layout.hasCheapUnalignedAccess = true,            \
  .classifier = {NULL, classifyResult, classifyArgument}, .locator = &locator, \
  .adapt = adapt, .toolchain = {.lacksBrainFloat = true},                      \
  .vectorFeatures = "+altivec", .classRule = CLASS_COPIES_SINGLE,              \
  .layout.rightSince = {[RARE_INT128] = 20}, .vectorRegisterSize = 16,         \
  .backEndFault = FAULT_OLD_STACK_POINTER

const TargetSpec abiPPC64LE = {PPC64};
const TargetSpec abiPPC64 = {PPC64, .layout.bigEndian = true};
