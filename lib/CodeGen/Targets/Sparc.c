// SPARC Compliance Definition 2.4.1, "Function Argument Passing" and "Function
// Return Values", in its 64-bit and 32-bit psABIs.
#include "Features.h"
#include "PlanBuilder.h"
#include "SlotBuilder.h"
#include "SparcGCC.h"
#include "Stubs.h"
#include "VaArg.h"

/// A record lies left-justified in 8-byte slots. Its aligned reals go in the
/// floating-point registers that shadow those slots, and all else in integer
/// registers; arrays count as integers, as they do for clang.
typedef struct Coercion {
  Planner *planner; ///< NULL while only looking for 4-byte reals.
  uint64_t end;
  bool hasFloat, startsWithReal, hasMisalignedReal, followsGCC;
} Coercion;

static void fillWithIntegers(Coercion *coercion, uint64_t end) {
  uint64_t slotEnd = minOf(alignTo(coercion->end, 8), end);
  abiPassWords(coercion->planner, coercion->end, slotEnd, 8);
  abiPassWords(coercion->planner, slotEnd, end, 8);
}

static void addFields(Coercion *coercion, const FirabiType *type,
                      uint64_t base) {
  // clang takes a union for its stored member, and does not mind packing.
  if (coercion->followsGCC && abiHidesRealsFromGCC(type))
    return;
  for (uint64_t i = 0; i < numStoredOf(type); ++i) {
    Field member = storedFieldOf(type, i);
    const FirabiType *field = member.type;
    uint64_t offset = base + member.offset;
    if ((isRecord(field) || isComplex(field)) && field->size) {
      addFields(coercion, field, offset);
    } else if ((isReal(field) || isPointer(field)) && field->size >= 4 &&
               offset % field->size == 0) {
      coercion->hasFloat |= field->size == 4;
      coercion->startsWithReal |= !offset;
      if (!coercion->planner)
        continue;
      fillWithIntegers(coercion, offset);
      passAs(coercion->planner, field->llvm, offset);
      coercion->end = offset + field->size;
    } else if (isReal(field) && field->size >= 4) {
      coercion->hasMisalignedReal = true;
    }
  }
}

static void passSlots(Planner *planner, const FirabiType *type,
                      bool mayUseFPRs) {
  because(planner, "in 8-byte slots: reals in FPRs, the rest in GPRs");
  Coercion coercion = {.followsGCC = followsGCC(planner)};
  bool hasFields = !isArray(type) && mayUseFPRs;
  if (hasFields)
    addFields(&coercion, type, 0);
  if (coercion.followsGCC && coercion.hasMisalignedReal)
    refusePlan(planner,
               "with GCC's rules puts a misaligned real in the register "
               "of other bytes");
  // GCC fills both registers of such a record, but reads only the GPR.
  if (coercion.followsGCC && coercion.hasFloat && !coercion.startsWithReal &&
      type->size == 8 && abiIsOneIntegerToGCC(type))
    hasFields = coercion.hasFloat = false;
  // inreg has LLVM pack two 4-byte parameters into one slot.
  if (coercion.hasFloat)
    passInRegisters(planner);
  coercion.planner = planner;
  if (hasFields)
    addFields(&coercion, type, 0);
  fillWithIntegers(&coercion, alignTo(maxOf(type->size, 1), 8));
}

/// Whether the record's own LLVM struct lists exactly the pieces just made.
static bool isOwnCoercion(const Planner *planner, const FirabiType *type) {
  uint64_t numPieces = 0;
  for (uint64_t i = 0; isRecord(type) && i < type->numStored; ++i) {
    Field field = type->stored[i];
    if (isOmittedField(field.type))
      continue;
    if (isAggregate(field.type) || isVector(field.type) ||
        (!isReal(field.type) && field.type->size > 8))
      return false;
    numPieces += field.type->size;
  }
  return numPieces == type->size && type->size % 8 == 0 &&
         type->leaves.count == planner->value->numPieces;
}

static void classifyResult64(Planner *planner, const FirabiType *type) {
  if (type->size > 32) {
    planner->budget.offset = 8;
    abiPassInMemory(planner, type, true, "larger than 32 bytes: in memory");
  } else if (!isAggregate(type)) {
    passScalar(planner, type, 8);
  } else {
    passSlots(planner, type, true);
    if (isOwnCoercion(planner, type))
      returnAsStruct(planner, type->llvmPacked);
  }
}

static void classifyArgument64(Planner *planner, const FirabiType *type) {
  uint64_t *offset = &planner->budget.offset;
  if (type->size > 16) {
    *offset += 8;
    abiPassInMemory(planner, type, false,
                    "larger than 16 bytes: a pointer to a copy");
    return;
  }
  if (!isAggregate(type)) {
    if (followsGCC(planner)) {
      if (type->size == 16 && *offset % 16 && isIntegral(type))
        abiPassPadding(planner, llvmInteger(8));
      *offset = alignTo(*offset, maxOf(type->size, 8)) + alignTo(type->size, 8);
    } else {
      // clang's count leaves out a 4-byte real, and the slot skipped for a
      // quad.
      *offset += isIntegral(type) ? alignTo(type->size, 8) : type->size / 8 * 8;
    }
    passScalar(planner, type, 8);
    return;
  }
  bool skipsSlot = type->alignment >= 16 && *offset % 16;
  uint64_t start = *offset + (skipsSlot ? 8 : 0);
  *offset = start + alignTo(maxOf(type->size, 1), 8);
  if (skipsSlot)
    abiPassPadding(planner, llvmInteger(8));
  if (followsGCC(planner) && !type->size)
    refusePlan(planner,
               "with GCC's rules gives a record of no bytes a register "
               "but no room on the stack");
  if (followsGCC(planner) && isArray(type) && type->size < 8 && start < 48 &&
      (planner->signature->flags & FIRABI_SIGNATURE_FORTRAN) &&
      type->element->kind == FIRABI_TYPE_CHARACTER) {
    because(planner, "gfortran's short string: at the low end of a register");
    passAs(planner, llvmInteger(type->size), 0);
    return;
  }
  bool isOnStack =
      followsGCC(planner) && start >= 48 && abiIsOneIntegerToGCC(type);
  // clang puts an unnamed float in an FPR, where no va_arg looks, not even its
  // own.
  passSlots(planner, type, planner->named && !isOnStack);
}

static bool isQuad(const FirabiType *type) {
  return isReal(type) && type->size == 16;
}

static void classifyResult32(Planner *planner, const FirabiType *type) {
  if (isComplex(type)) {
    because(planner, "a complex is returned as two reals");
    if (isQuad(type->element))
      passInRegisters(planner);
    abiPassLeaves(planner, type);
  } else if (isQuad(type)) {
    abiPassInMemory(planner, type, true, "a quad is returned in memory");
  } else {
    abiClassifyPlainResult(planner, type);
  }
}

static void classifyArgument32(Planner *planner, const FirabiType *type) {
  if (isQuad(type))
    abiPassIndirect(planner, FIRABI_PASS_BYVAL, type->alignment,
                    "a quad is passed as a pointer to a copy");
  else
    abiClassifyPlainArgument(planner, type);
}

/// A real of any size goes by the number of its first single register.
static const char *realRegister(uint64_t single, uint64_t width) {
  static const char *const singles[] = {
      "f0",  "f1",  "f2",  "f3",  "f4",  "f5",  "f6",  "f7",
      "f8",  "f9",  "f10", "f11", "f12", "f13", "f14", "f15",
      "f16", "f17", "f18", "f19", "f20", "f21", "f22", "f23",
      "f24", "f25", "f26", "f27", "f28", "f29", "f30", "f31"};
  static const char *const doubles[] = {
      "d0",  "d2",  "d4",  "d6",  "d8",  "d10", "d12", "d14",
      "d16", "d18", "d20", "d22", "d24", "d26", "d28", "d30"};
  static const char *const quads[] = {"q0",  "q4",  "q8",  "q12",
                                      "q16", "q20", "q24", "q28"};
  return width <= 4   ? singles[single]
         : width == 8 ? doubles[single / 2]
                      : quads[single / 4];
}

/// Each slot of the parameter array has a GPR, up to the sixth, and FPRs, up to
/// the sixteenth; a member uses those at its own offset.
static void placeInArray(Placer *placer, Member member, bool isHalfSlot) {
  // An unnamed double or quad goes in GPRs, where va_arg looks for it.
  bool wantsFPR = isFloatMember(member) &&
                  (member.width == 4 || (member.width > 4 && placer->named));
  uint64_t size = isHalfSlot ? 4 : alignTo(member.width, 8);
  uint64_t offset = alignTo(placer->stack, size);
  placer->stack = offset + size;
  offset += size - member.width;
  uint64_t start = 0;
  if (wantsFPR && offset < 128) {
    inFPR(placer, realRegister(offset / 4, member.width), member);
    start = member.width;
  }
  for (; start < member.width && offset + start < 48; start += 8)
    inGPR(placer, placer->banks[GPR].names[(offset + start) / 8],
          sliceOf(member, start, 8));
  skipRegisters(placer, GPR, divideCeil(placer->stack, 8));
  skipRegisters(placer, FPR, divideCeil(placer->stack, 8));
  if (start < member.width && !abiHasRegisters(placer, wantsFPR ? FPR : GPR, 1))
    abiAtOffset(placer, offset + start, sliceOf(member, start, member.width));
}

static void place64(Placer *placer, const FirabiPiece *piece) {
  Member member = abiMemberOf(piece, 0);
  bool isPacked = (piece->attributes & FIRABI_ATTR_INREG) ||
                  (placer->isResult && isFloatMember(member));
  if (!abiRefuseVector(placer, member, false))
    placeInArray(placer, member, isPacked && member.width == 4);
}

static void place32(Placer *placer, const FirabiPiece *piece) {
  Member member = abiMemberOf(piece, 0);
  if (placer->value == placer->plan->values && member.isAddress)
    abiAddSlot(placer, FIRABI_SLOT_FRAME, placer->stackPointer, 64, member);
  else if (placer->isResult && isFloatMember(member) && member.width == 16 &&
           !(piece->attributes & FIRABI_ATTR_INREG))
    abiOnStack(placer, member, 8, 8);
  else if (placer->isResult && isFloatMember(member) && member.width >= 4)
    inFPR(placer, realRegister(member.offset / 4, member.width), member);
  else if (isFloatMember(member) && member.width == 16)
    abiInWords(placer, addressOf(placer, member));
  else
    abiPlaceWordByWord(placer, piece);
}

static void fetch64(VaArg *arg) {
  const FirabiType *type = arg->value->type;
  bool isAligned = arg->value->pieces->role == FIRABI_ROLE_PADDING ||
                   (!isAggregate(type) && type->size == 16);
  abiFetchFromSlots(arg, 8, isAligned ? 16 : 8, !isAggregate(type));
  arg->stackAdvance = maxOf(arg->stackAdvance, 8);
}

static void fetch32(VaArg *arg) {
  arg->isIndirect = arg->value->passing == FIRABI_PASS_BYVAL;
  abiFetchFromSlots(arg, 4, 4, true);
}

#define OUT_REGISTERS BANK("GPR", "o0", "o1", "o2", "o3", "o4", "o5")
#define BANKS64                                                                \
  {OUT_REGISTERS,                                                              \
   BANK("FPR", "d0", "d2", "d4", "d6", "d8", "d10", "d12", "d14", "d16",       \
        "d18", "d20", "d22", "d24", "d26", "d28", "d30")}

/// The stack pointer has a bias of 2047, and the window takes 128 bytes.
static const Locator locator64 = {.place = place64,
                                  .fetch = fetch64,
                                  .arguments = BANKS64,
                                  .results = BANKS64,
                                  .stackPointer = "sp",
                                  .stackStart = 2047 + 128,
                                  .minStackSize = 48};

/// Past the window, the word for sret, and the homes of the six registers.
static const Locator locator32 = {.place = place32,
                                  .fetch = fetch32,
                                  .arguments = {OUT_REGISTERS},
                                  .results = {OUT_REGISTERS},
                                  .stackPointer = "sp",
                                  .stackStart = 64 + 4 + 24};

static const char *adapt(FirabiTarget *target, const char *features) {
  if (target->system.os == OS_LINUX)
    target->spec.toolchain.roundingShift = 30;
  target->spec.lacksFloatRegisters = abiHasFeature(features, "soft-float");
  return NULL;
}

static const NamedABI abis64[] = {
    {.name = "", .alias = "clang"}, {.name = "gcc", .followsGCC = true}, {0}};

const TargetSpec abiSparc64 = {
    .layout = {.llvm = "E-m:e-i64:64-i128:128-n32:64-S128",
               .rightSince = {[RARE_INT128] = 21},
               .gccArrays = ARRAYS_BY_OWN_RULE,
               .pointerSize = 8,
               .longDouble = FIRABI_SCALAR_FP128,
               .bigEndian = true},
    .classifier = {NULL, classifyResult64, classifyArgument64},
    .locator = &locator64,
    .adapt = adapt,
    .abis = abis64,
    .toolchain = {.lacksBrainFloat = true,
                  .miscomparesQuads = true,
                  .stubs = &abiSparcStubs,
                  .rounding = ROUNDING_BY_LIBC}};

const TargetSpec abiSparc32 = {
    .layout = {.llvm = "E-m:e-p:32:32-i64:64-i128:128-f128:64-n32-S64",
               .rightSince = {[RARE_INT128] = 20, [RARE_QUAD] = 22},
               .gccArrays = ARRAYS_BY_ADDRESS,
               .pointerSize = 4,
               .quadAlignment = 8,
               .longDouble = FIRABI_SCALAR_FP128,
               .bigEndian = true},
    .classifier = {NULL, classifyResult32, classifyArgument32},
    .locator = &locator32,
    .adapt = adapt,
    .toolchain = {.lacksBrainFloat = true,
                  .miscomparesQuads = true,
                  .stubs = &abiSparcStubs,
                  .rounding = ROUNDING_BY_LIBC,
                  .isUnknownToFlang = true}};
