// MIPSpro N32 ABI Handbook, "Calling Convention Implementations", as N64.
#include "Features.h"
#include "PlanBuilder.h"
#include "SlotBuilder.h"
#include "Stubs.h"
#include "VaArg.h"

/// Every 32-bit value is held sign-extended, even an unsigned one.
static void passInteger(Planner *planner, const FirabiType *type,
                        unsigned extendBelow) {
  if (isIntegral(type) && type->size == 4)
    passWhole(planner, type)->attributes |= FIRABI_ATTR_SIGNEXT;
  else
    passScalar(planner, type, extendBelow);
}

static bool isOneOrTwoReals(const FirabiType *type) {
  if (!isStruct(type) || !type->numMembers || type->numMembers > 2)
    return false;
  return isReal(type->fields[0].type) &&
         isReal(type->fields[type->numMembers - 1].type);
}

static void classifyResult(Planner *planner, const FirabiType *type) {
  if (!type->size) {
    passNothing(planner);
  } else if (!isAggregate(type) && !isVector(type)) {
    passInteger(planner, type, 4);
  } else if (type->size > 16) {
    planner->budget.offset = 8;
    abiPassInMemory(planner, type, true, "larger than 16 bytes: in memory");
  } else if (isComplex(type)) {
    because(planner, "a complex is returned as two reals");
    abiPassLeaves(planner, type);
  } else if (isOneOrTwoReals(type)) {
    because(planner, "one or two reals: in FPRs");
    passInRegisters(planner);
    returnAsStruct(planner, type->packed);
    abiPassLeaves(planner, type);
  } else {
    because(planner, "at most 16 bytes: as integers");
    passInRegisters(planner);
    returnAsStruct(planner, false);
    abiPassWords(planner, 0, type->size, 8);
  }
}

/// A slot that holds one of the record's own doubles goes in an FPR.
static void passSlots(Planner *planner, const FirabiType *type) {
  because(planner, "in 8-byte slots: doubles in FPRs, the rest in GPRs");
  uint64_t end = 0;
  for (uint64_t i = 0; isStruct(type) && i < type->numMembers; ++i) {
    Field field = type->fields[i];
    if (!isReal(field.type) || field.type->size != 8 || field.offset % 8)
      continue;
    abiPassWords(planner, end, field.offset, 8);
    passAs(planner, llvmDouble(), field.offset);
    end = field.offset + 8;
  }
  abiPassWords(planner, end, type->size, 8);
}

static void classifyArgument(Planner *planner, const FirabiType *type) {
  // Arguments lie as the fields of one record would, in slots of 8 bytes.
  uint64_t *offset = &planner->budget.offset;
  unsigned alignment = type->alignment >= 16 ? 16 : 8;
  bool skipsSlot = *offset % alignment;
  uint64_t slot = alignTo(*offset, alignment) / 8;
  // GCC gives a complex FPRs only if two are left; otherwise it lies as in
  // memory. So does all that is unnamed, where clang's own va_arg looks for it.
  bool isInFPRs =
      isComplex(type) && planner->named && (!followsGCC(planner) || slot < 7);
  bool isUnnamedPair = !planner->named && isIntegral(type) && type->size == 16;
  uint64_t size =
      isInFPRs && followsGCC(planner) ? maxOf(type->size, 16) : type->size;
  *offset = 8 * slot + alignTo(size, alignment);
  if (!type->size) {
    // GCC skips the slot even for a record of no bytes.
    if (skipsSlot && followsGCC(planner))
      abiPassPadding(planner, llvmInteger(8));
    else
      passNothing(planner);
    return;
  }
  // clang does not pad before an i128.
  if (skipsSlot && (!isIntegral(type) || followsGCC(planner) || isUnnamedPair))
    abiPassPadding(planner, llvmInteger(8));
  if (!isAggregate(type) && !isVector(type) && !isUnnamedPair) {
    passInteger(planner, type, 32);
    return;
  }
  passInRegisters(planner);
  if (isInFPRs) {
    because(planner, "a complex travels as two reals");
    abiPassLeaves(planner, type);
  } else {
    passSlots(planner, type);
  }
}

/// Each of the first eight slots has a GPR and an FPR, and uses one of the two.
static void place(Placer *placer, const FirabiPiece *piece) {
  Member member = abiMemberOf(piece, 0);
  BankIndex bank =
      isFloatMember(member) && member.width >= 4 && placer->named ? FPR : GPR;
  if (abiRefuseVector(placer, member, false))
    return;
  if (placer->isResult && member.width == 16 && bank == FPR &&
      (piece->attributes & FIRABI_ATTR_INREG)) {
    inFPR(placer, "f0", sliceOf(member, 0, 8));
    inFPR(placer, "f1", sliceOf(member, 8, 8));
    return;
  }
  for (uint64_t start = 0; start < member.width; start += 8) {
    if (!abiTryRegister(placer, bank, sliceOf(member, start, 8)))
      abiOnStack(placer, sliceOf(member, start, 8), 8, 8);
    if (!placer->isResult)
      skipRegisters(placer, bank == GPR ? FPR : GPR,
                    nextRegister(placer, bank));
  }
}

/// An argument that is aligned to 16 shows it by padding, after one named slot.
static void fetch(VaArg *arg) {
  abiFetchFromSlots(
      arg, 8, arg->value->pieces->role == FIRABI_ROLE_PADDING ? 16 : 8, false);
}

static const Locator locator = {
    .place = place,
    .fetch = fetch,
    .arguments = {BANK("GPR", "a0", "a1", "a2", "a3", "a4", "a5", "a6", "a7"),
                  BANK("FPR", "f12", "f13", "f14", "f15", "f16", "f17", "f18",
                       "f19")},
    .results = {BANK("GPR", "v0", "v1"), BANK("FPR", "f0", "f2")},
    .stackPointer = "sp"};

static const char *adapt(FirabiTarget *target, const char *features) {
  if (target->system.traits & TRAIT_N32)
    return "MIPS's N32 ABI";
  if (abiHasFeature(features, "soft-float") ||
      abiHasFeature(features, "single-float"))
    return "MIPS with soft or single float";
  if (target->system.os == OS_FREEBSD)
    return "FreeBSD on MIPS, whose long double is a double that travels as "
           "none";
  return NULL;
}

static const NamedABI abis[] = {
    {.name = "n64", .alias = "64"}, {.name = "gcc", .followsGCC = true}, {0}};

const TargetSpec abiMips64EL = {
    .layout = {.llvm = "e-m:e-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128",
               .rightSince = {[RARE_INT128] = 20},
               .pointerSize = 8,
               .longDouble = FIRABI_SCALAR_FP128},
    .classifier = {NULL, classifyResult, classifyArgument},
    .locator = &locator,
    .adapt = adapt,
    .backEndFault = FAULT_LOSES_TRUNCATION,
    .abis = abis,
    .toolchain = {.lacksBrainFloat = true,
                  .swapsNaNs = true,
                  .stubs = &abiMipsStubs,
                  .rounding = ROUNDING_BY_LIBC,
                  .isUnknownToFlang = true}};
