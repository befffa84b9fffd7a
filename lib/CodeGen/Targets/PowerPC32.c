// System V ABI, PowerPC Processor Supplement, "Parameter Passing" and "Return
// Values". clang takes a complex for a record; GCC takes it for an integer.
#include "AIX.h"
#include "Features.h"
#include "PlanBuilder.h"
#include "PowerPC.h"
#include "VaArg.h"

static void initBudget(Planner *planner) { planner->budget.integers = 8; }

/// Two words start in an odd register: r3, r5, r7 or r9.
static bool takeGPRs(Planner *planner, uint64_t words) {
  unsigned *left = &planner->budget.integers;
  spend(left, words == 2 ? *left % 2 : 0);
  bool fits = words <= *left;
  spend(left, words);
  return fits;
}

static void classifyResult(Planner *planner, const FirabiType *type) {
  if (isComplex(type) && followsGCC(planner)) {
    because(planner, "GCC returns a complex in GPRs");
    abiPassWords(planner, 0, type->size, 4);
  } else if (!isAggregate(type) || type->size > 8 ||
             !planner->target->spec.returnsSmallRecords) {
    spend(&planner->budget.integers, isAggregate(type));
    abiClassifyPlainResult(planner, type);
  } else if (type->size) {
    because(planner, "at most 8 bytes: as an integer");
    passAs(planner, llvmInteger(type->size), 0);
  } else {
    passNothing(planner);
  }
}

/// All of it goes in GPRs or none, and then neither does any later argument.
static void passComplexAsGCC(Planner *planner, const FirabiType *type) {
  unsigned left = planner->budget.integers;
  bool fits = takeGPRs(planner, type->size / 4);
  becauseOfBudget(planner, GENERAL_REGISTERS, type->size / 4, left,
                  fits ? "in GPRs, as GCC has it" : "on the stack");
  if (type->size == 8) {
    passAs(planner, llvmInteger(8), 0);
    return;
  }
  for (; !fits && left; --left)
    abiPassPadding(planner, llvmInteger(4));
  abiPassWords(planner, 0, type->size, 4);
}

static void classifyArgument(Planner *planner, const FirabiType *type) {
  if (isComplex(type) && followsGCC(planner)) {
    passComplexAsGCC(planner, type);
    return;
  }
  if (!isReal(type))
    takeGPRs(planner, isAggregate(type) ? 1 : divideCeil(type->size, 4));
  abiClassifyPlainArgument(planner, type);
}

static void beginPlacing(Placer *placer) {
  placer->banks[FPR].count = 8;
  placer->banks[VR].count = 0;
}

/// A byval argument is a pointer to a copy. A 64-bit integer takes a pair of
/// registers that starts at an odd one.
static void place(Placer *placer, const FirabiPiece *piece) {
  Member member = abiMemberOf(piece, 0);
  if (placer->isResult) {
    placePowerPCResult(placer, piece);
  } else if (isDoubleDouble(member.scalar)) {
    if (!abiHasRegisters(placer, FPR, 2))
      skipRegisters(placer, FPR, 8);
    for (unsigned half = 0; half < 2; ++half)
      if (!abiTryRegister(placer, FPR, halfOf(member, half)))
        abiOnStack(placer, halfOf(member, half), 4, 8);
  } else if (isFloatMember(member) && member.width >= 4 && member.width <= 8) {
    if (!abiTryRegister(placer, FPR, member))
      abiOnStack(placer, member, 4, (unsigned)member.width);
  } else {
    if (member.width > 4)
      skipRegisters(placer, GPR, alignTo(nextRegister(placer, GPR), 2));
    if (member.width > 4 && !abiHasRegisters(placer, GPR, 1))
      placer->stack = alignTo(placer->stack, 8);
    abiPlaceWordByWord(placer, piece);
  }
}

/// "Variable Argument Lists". The counters are bytes, of registers used.
static void fetch(VaArg *arg) {
  const FirabiValue *value = arg->value;
  Member first = abiFirstMemberOf(arg);
  arg->isIndirect = value->passing == FIRABI_PASS_BYVAL;
  arg->stackOffset = 4;
  abiFetchFromSlots(arg, 4, first.width >= 8 ? 8 : 4, true);
  Member whole = {.size = sizeOfVaArg(arg)};
  arg->areas[GPR] = (SaveArea){8,
                               0,
                               1,
                               .scale = 4,
                               .limit = 8,
                               .closes = true,
                               .counterAlignment = first.width >= 8 ? 2 : 0};
  arg->areas[FPR] =
      (SaveArea){8, 1, 1, .bias = 32, .scale = 8, .limit = 8, .closes = true};
  if (isFloatMember(first))
    abiFetchFromRegister(arg, FPR, (unsigned)divideCeil(whole.size, 8), whole,
                         0);
  else
    abiFetchFromRegister(arg, GPR, (unsigned)divideCeil(whole.size, 4), whole,
                         (unsigned)arg->onStack->position);
}

static const Locator locator = {POWERPC_LOCATOR, .begin = beginPlacing,
                                .fetch = fetch, .place = place,
                                .stackStart = 8};

static const char *adapt(FirabiTarget *target, const char *features) {
  const System *system = &target->system;
  TargetSpec *spec = &target->spec;
  spec->lacksFloatRegisters = (system->traits & TRAIT_SPE) ||
                              abiHasFeature(features, "spe") ||
                              abiHasFeature(features, "efpu2") ||
                              abiLacksFeature(features, "hard-float");
  if (system->format == FORMAT_COFF && system->os != OS_WINDOWS &&
      system->os != OS_UEFI)
    return "PowerPC with COFF objects";
  if (system->os != OS_AIX) {
    spec->layout.gccArrays = ARRAYS_BY_ADDRESS;
    spec->layout.vaList = "[bbhpp";
  }
  spec->toolchain.hasTrampolines = system->os == OS_LINUX;
  // With the older table of calls, a program needs code that it can write to.
  spec->toolchain.usualFeature = system->os == OS_LINUX ? "+secure-plt" : NULL;
  spec->returnsSmallRecords = system->os != OS_LINUX;
  spec->layout.longDouble = system->os == OS_NETBSD ||
                                    (system->traits & TRAIT_SPE) ||
                                    abiHasFeature(features, "spe")
                                ? FIRABI_SCALAR_DOUBLE
                                : powerPCLongDouble(system);
  if (system->os == OS_AIX) {
    abiUseAIX(spec);
    noteMissingVSX(spec, features);
  }
  return NULL;
}

static const NamedABI abis[] = {
    {.name = "", .alias = "clang"}, {.name = "gcc", .followsGCC = true}, {0}};

const TargetSpec abiPPC32 = {
    .layout = {.llvm = "E-m:e-p:32:32-Fn32-i64:64-n32",
               .pointerSize = 4,
               .int128Alignment = 8,
               .bigEndian = true,
               .hasCheapUnalignedAccess = true,
               .unsignedChar = true},
    .classifier = {initBudget, classifyResult, classifyArgument},
    .locator = &locator,
    .adapt = adapt,
    .announcesFloats = true,
    .backEndFault = FAULT_OLD_STACK_POINTER,
    .toolchain = {.lacksBrainFloat = true},
    .abis = abis};
