// RISC-V psABI, "Integer Calling Convention" and "Hardware Floating-Point
// Calling Convention"; LoongArch PCS, "Passing arguments". They are the same
// rules, over general (GAR) and floating-point (FAR) argument registers.
#include "Features.h"
#include "PlanBuilder.h"
#include "SlotBuilder.h"
#include "Stubs.h"
#include "VaArg.h"

typedef struct Registers {
  unsigned GRLen, FRLen; ///< Widths, in bytes.
  unsigned *GARsLeft, *FARsLeft;
} Registers;

static Registers registersOf(const Planner *planner, RegisterBudget *budget) {
  return (Registers){planner->target->types.layout.pointerSize,
                     planner->target->abi.floatRegisterSize, &budget->integers,
                     &budget->floats};
}

/// What the hardware floating-point convention makes of a value.
typedef enum Eligibility {
  NOT_ELIGIBLE,
  ONE_FLOAT,
  FLOAT_PAIR,
  MIXED_PAIR
} Eligibility;

/// The fields of a value, with nested structs and arrays flattened.
typedef struct Flattened {
  Registers registers;
  bool pairsMindZeroWidth;
  unsigned count, numReals;
  struct {
    LLVMType type;
    uint64_t offset, size;
    unsigned alignment;
  } fields[2];
} Flattened;

static bool addScalar(Flattened *flat, const FirabiType *type, uint64_t offset,
                      uint64_t size) {
  unsigned widest = isReal(type)       ? flat->registers.FRLen
                    : isIntegral(type) ? flat->registers.GRLen
                                       : 0;
  if (type->size > widest || flat->count == 2)
    return false;
  flat->numReals += isReal(type);
  flat->fields[flat->count].type = type->llvm;
  flat->fields[flat->count].offset = offset;
  flat->fields[flat->count].size = size;
  flat->fields[flat->count++].alignment = type->alignment;
  return true;
}

/// A bit-field counts as an integer if its bits fit a GAR, whatever its type.
static bool addBitField(Flattened *flat, Field field, unsigned width) {
  uint64_t size = divideCeil(width, 8);
  unsigned GRLen = flat->registers.GRLen;
  const FirabiType *type = field.type;
  if (type->size > GRLen && size <= GRLen)
    type = &type->system->builtins.integers[false][__builtin_ctz(GRLen)].type;
  return addScalar(flat, type, field.offset, size);
}

/// Empty fields and bit-fields of no width are dropped; a union is never
/// flattened.
static bool flatten(Flattened *flat, const FirabiType *type, uint64_t offset) {
  if (!isAggregate(type))
    return addScalar(flat, type, offset, type->size);
  if (isEmpty(type))
    return true;
  if (type->isUnion || type->summary.hasFlexibleArray)
    return false;
  bool hasZeroWidth = false;
  for (uint64_t i = 0; i < type->numMembers; ++i) {
    Field field = fieldOf(type, i);
    FieldBits bits = bitsOf(type, i);
    field.offset += offset;
    hasZeroWidth |= isZeroWidth(bits);
    if (isZeroWidth(bits))
      continue;
    if (!(isBitField(bits) ? addBitField(flat, field, bits.width)
                           : flatten(flat, field.type, field.offset)) ||
        (hasZeroWidth && flat->pairsMindZeroWidth && flat->count == 2))
      return false;
  }
  return true;
}

/// A value is eligible if it holds one real, two reals, or a real and an
/// integer in either order, each no wider than its register.
static Eligibility detectFARsEligibleStruct(Flattened *flat,
                                            const FirabiType *type) {
  if (!flatten(flat, type, 0) || !flat->numReals)
    return NOT_ELIGIBLE;
  return flat->count == 1      ? ONE_FLOAT
         : flat->numReals == 2 ? FLOAT_PAIR
                               : MIXED_PAIR;
}

/// Where a bit-field's type reaches over the real after it, clang moves the
/// real's place past that type, and the integer carries the bytes between.
static void separateOverlap(Flattened *flat, uint64_t size, bool isPacked) {
  uint64_t end = flat->fields[0].offset + llvmSize(flat->fields[0].type);
  if (flat->count < 2 || flat->fields[1].offset >= end)
    return;
  uint64_t offset = isPacked ? end : alignTo(end, flat->fields[1].alignment);
  flat->fields[0].size = minOf(end, size) - flat->fields[0].offset;
  flat->fields[1].offset = minOf(offset, size);
  flat->fields[1].size =
      minOf(flat->fields[1].size, size - flat->fields[1].offset);
}

static bool tryFARs(Planner *planner, Registers registers,
                    const FirabiType *type, bool isResult) {
  static const char *const reasons[] = {
      [ONE_FLOAT] = "one real: a FAR",
      [FLOAT_PAIR] = "two reals: two FARs",
      [MIXED_PAIR] = "a real and an integer: a FAR and a GAR"};
  Flattened flat;
  flat.registers = registers;
  flat.pairsMindZeroWidth = planner->target->spec.pairsMindZeroWidth;
  flat.count = flat.numReals = 0;
  Eligibility eligibility = detectFARsEligibleStruct(&flat, type);
  if (!planner->named || eligibility == NOT_ELIGIBLE)
    return false;
  unsigned neededGARs = eligibility == MIXED_PAIR;
  unsigned neededFARs = eligibility == FLOAT_PAIR ? 2 : 1;
  if (neededFARs > *registers.FARsLeft) {
    becauseOfBudget(planner, FLOAT_ARGUMENT_REGISTERS, neededFARs,
                    *registers.FARsLeft, "passed in GARs");
    return false;
  }
  if (neededGARs > *registers.GARsLeft) {
    because(planner, "needs a FAR and a GAR, no GAR left: on the stack");
    return false;
  }
  *registers.GARsLeft -= neededGARs;
  *registers.FARsLeft -= neededFARs;
  if (isAggregate(type))
    because(planner, reasons[eligibility]);
  bool isPacked =
      flat.count == 2 && flat.fields[1].offset % flat.fields[1].alignment;
  if (type->summary.isIrregular)
    separateOverlap(&flat, type->size, isPacked);
  for (unsigned i = 0; i < minOf(flat.count, 2); ++i)
    addPiece(planner, FIRABI_ROLE_DATA, &flat.fields[i].type,
             flat.fields[i].offset, flat.fields[i].size);
  if (isResult && flat.count == 2)
    returnAsStruct(planner, isPacked);
  return true;
}

static void spendGARs(const Planner *planner, Registers registers,
                      const FirabiType *type) {
  unsigned pair = 2 * registers.GRLen;
  unsigned needed = type->size > registers.GRLen && type->size <= pair ? 2 : 1;
  // An unnamed argument that is aligned as a pair starts in an even register.
  if (!planner->named && type->alignment == pair)
    needed = 2 + *registers.GARsLeft % 2;
  spend(registers.GARsLeft, needed);
}

static void classify(Planner *planner, RegisterBudget *budget,
                     const FirabiType *type, bool isResult) {
  Registers registers = registersOf(planner, budget);
  uint64_t GRLen = registers.GRLen;
  if (!type->size) {
    passNothing(planner);
    return;
  }
  if (tryFARs(planner, registers, type, isResult))
    return;
  spendGARs(planner, registers, type);
  if (!isAggregate(type) && !isVector(type)) {
    // A 64-bit register holds 32 bits sign-extended, even if they are unsigned.
    if (isIntegral(type) && type->size == 4 && GRLen == 8)
      passWhole(planner, type)->attributes = FIRABI_ATTR_SIGNEXT;
    else
      passScalar(planner, type, registers.GRLen);
    return;
  }
  if (type->size > 2 * GRLen) {
    abiPassInMemory(planner, type, isResult,
                    "larger than two GARs: by pointer");
    return;
  }
  if (!planner->value->reason.text)
    because(planner, "fits two GARs, and is not for FARs: as integers");
  if (type->size <= GRLen)
    passAs(planner, llvmInteger(GRLen), 0);
  else if (type->alignment == 2 * GRLen)
    passAs(planner, llvmInteger(2 * GRLen), 0);
  else
    passAs(planner, llvmArray(llvmInteger(GRLen), 2), 0);
}

static void initBudget(Planner *planner) {
  planner->budget.integers = 8;
  planner->budget.floats = planner->target->abi.floatRegisterSize ? 8 : 0;
}

/// A result travels as a first argument would, given two registers of a kind.
static void classifyResult(Planner *planner, const FirabiType *type) {
  bool hasFARs = planner->target->abi.floatRegisterSize;
  classify(planner, &(RegisterBudget){.integers = 2, .floats = hasFARs ? 2 : 0},
           type, true);
  // LLVM itself returns a scalar wider than two GARs through a pointer.
  uint64_t GRLen = planner->target->types.layout.pointerSize;
  if (planner->value->passing == FIRABI_PASS_SRET ||
      (!isAggregate(type) && type->size > 2 * GRLen))
    --planner->budget.integers;
}

static void classifyArgument(Planner *planner, const FirabiType *type) {
  classify(planner, &planner->budget, type, false);
}

static void beginPlacing(Placer *placer) {
  if (!placer->target->abi.floatRegisterSize)
    placer->banks[FPR].count = 0;
}

static void placeMember(Placer *placer, Member member) {
  uint64_t GRLen = placer->target->types.layout.pointerSize;
  if (abiRefuseVector(placer, member, false) ||
      (isFloatMember(member) && placer->named &&
       member.width <= placer->target->abi.floatRegisterSize &&
       abiTryRegister(placer, FPR, member)))
    return;
  if (member.width > 2 * GRLen && !placer->isResult)
    member = addressOf(placer, member);
  if (member.width == 2 * GRLen) {
    if (!placer->named)
      skipRegisters(placer, GPR, alignTo(nextRegister(placer, GPR), 2));
    if (!abiHasRegisters(placer, GPR, 1))
      placer->stack = alignTo(placer->stack, 2 * GRLen);
  }
  abiInWords(placer, member);
}

static void place(Placer *placer, const FirabiPiece *piece) {
  for (uint64_t i = 0; i < abiNumMembers(piece); ++i)
    placeMember(placer, abiMemberOf(piece, i));
}

static void fetch(VaArg *arg) {
  unsigned GRLen = arg->target->types.layout.pointerSize;
  arg->isIndirect |= arg->value->type->size > UINT64_C(2) * GRLen;
  abiFetchFromSlots(arg, GRLen, abiNaturalAlignmentOf(arg), false);
}

#define LOCATOR                                                                \
  .begin = beginPlacing, .place = place, .fetch = fetch, .stackPointer = "sp", \
  .arguments = {BANK("GAR", "a0", "a1", "a2", "a3", "a4", "a5", "a6", "a7"),   \
                BANK("FAR", "fa0", "fa1", "fa2", "fa3", "fa4", "fa5", "fa6",   \
                     "fa7")},                                                  \
  .results = {BANK("GAR", "a0", "a1"), BANK("FAR", "fa0", "fa1")}

static const Locator riscv = {LOCATOR, .staticChain = "t2"};
static const Locator loongArch = {LOCATOR};

enum { DOUBLE_FLOAT, SINGLE_FLOAT, SOFT_FLOAT };

#define FLOAT_ABIS(double_, single, soft, onlySingle, none)                    \
  {[DOUBLE_FLOAT] = {.name = (double_),                                        \
                     .floatRegisterSize = 8,                                   \
                     .features = "+f,+d",                                      \
                     .isBackEndOption = true},                                 \
   [SINGLE_FLOAT] = {.name = (single),                                         \
                     .floatRegisterSize = 4,                                   \
                     .features = (onlySingle),                                 \
                     .isBackEndOption = true},                                 \
   [SOFT_FLOAT] = {.name = (soft),                                             \
                   .features = (none),                                         \
                   .isBackEndOption = true},                                   \
   {0}}

static const NamedABI riscv64ABIs[] =
    FLOAT_ABIS("lp64d", "lp64f", "lp64", "+f", "");
static const NamedABI riscv32ABIs[] =
    FLOAT_ABIS("ilp32d", "ilp32f", "ilp32", "+f", "");
/// LoongArch's back end passes a real in a FAR whenever it has them.
static const NamedABI loongArchABIs[] =
    FLOAT_ABIS("lp64d", "lp64f", "lp64s", "+f,-d", "-f,-d");

/// The widest ABI that the features allow; `usual` where they do not say.
static uint8_t widestABI(const char *features, uint8_t usual) {
  FeatureState doubles =
      abiImpliedState(features, "d q v zve64d zcd lsx lasx", "d f");
  FeatureState singles = abiImpliedState(
      features, "d q v f zve64d zve64f zve32f zfh* zfa zcd zcf lsx lasx", "f");
  if (doubles == FEATURE_ON || (!doubles && usual == DOUBLE_FLOAT))
    return DOUBLE_FLOAT;
  return singles == FEATURE_ON || (!singles && usual != SOFT_FLOAT)
             ? SINGLE_FLOAT
             : SOFT_FLOAT;
}

static const char *adaptRISCV(FirabiTarget *target, const char *features) {
  if (abiHasFeature(features, "e"))
    return "RISC-V's E base, with its six argument registers";
  target->spec.toolchain.hasTrampolines =
      target->system.os == OS_LINUX && target->spec.layout.pointerSize == 8;
  target->spec.systemFeatures = target->system.os == OS_NONE ? NULL : "+m,+a";
  target->spec.defaultABI = widestABI(
      features, target->system.os == OS_NONE ? SOFT_FLOAT : DOUBLE_FLOAT);
  return NULL;
}

static const char *adaptLoongArch(FirabiTarget *target, const char *features) {
  unsigned traits = target->system.traits;
  target->spec.defaultABI = traits & TRAIT_SOFT_FLOAT ? SOFT_FLOAT
                            : traits & TRAIT_SINGLE_FLOAT
                                ? SINGLE_FLOAT
                                : widestABI(features, DOUBLE_FLOAT);
  return NULL;
}

#define RISCV_TOOLCHAIN                                                        \
  .rounding = ROUNDING_BY_LIBC, .roundsDownFirst = true,                       \
  .stubs = &abiRISCVStubs, .lacksHalting = true, .driverKnowsABIs = true
#define FAR_GAR .classifier = {initBudget, classifyResult, classifyArgument}

const TargetSpec abiRISCV64 = {
    FAR_GAR,
    .locator = &riscv,
    .adapt = adaptRISCV,
    .pairsMindZeroWidth = true,
    .abis = riscv64ABIs,
    .layout = {.llvm = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128",
               .rightSince = {[RARE_BFLOAT] = 17},
               .pointerSize = 8,
               .longDouble = FIRABI_SCALAR_FP128,
               .unsignedChar = true},
    .toolchain = {RISCV_TOOLCHAIN}};

const TargetSpec abiRISCV32 = {
    FAR_GAR,
    .locator = &riscv,
    .adapt = adaptRISCV,
    .pairsMindZeroWidth = true,
    .abis = riscv32ABIs,
    .layout = {.llvm = "e-m:e-p:32:32-i64:64-n32-S128",
               .rightSince = {[RARE_BFLOAT] = 17},
               .pointerSize = 4,
               .longDouble = FIRABI_SCALAR_FP128,
               .int128Alignment = 8,
               .unsignedChar = true},
    .toolchain = {RISCV_TOOLCHAIN, .isUnknownToFlang = true}};

const TargetSpec abiLoongArch64 = {
    FAR_GAR,
    .locator = &loongArch,
    .adapt = adaptLoongArch,
    .abis = loongArchABIs,
    .layout = {.llvm = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128",
               .rightSince = {[RARE_HALF] = 21, [RARE_BFLOAT] = 21},
               .pointerSize = 8,
               .hasCheapUnalignedAccess = true,
               .longDouble = FIRABI_SCALAR_FP128},
    .toolchain = {.stubs = &abiLoongArchStubs,
                  .rounding = ROUNDING_BY_LIBC,
                  .roundingShift = 8}};
