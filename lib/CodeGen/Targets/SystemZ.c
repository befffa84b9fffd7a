// s390x ELF ABI Supplement, section 1.2.3, "Parameter Passing", and 1.2.5,
// "Return Values".
#include "Features.h"
#include "PlanBuilder.h"
#include "SlotBuilder.h"
#include "Stubs.h"
#include "VaArg.h"

static bool fitsVectorRegister(const Planner *planner, const FirabiType *type) {
  return isVector(type) &&
         type->size <= planner->target->spec.vectorRegisterSize;
}

/// Looks through records of exactly one member; an array is not such a record.
static const FirabiType *unwrap(const FirabiType *type) {
  while (isStruct(type) && type->numMembers == 1)
    type = type->fields->type;
  return type;
}

static void classifyResult(Planner *planner, const FirabiType *type) {
  if (fitsVectorRegister(planner, type))
    passWhole(planner, type);
  else if (isAggregate(type) || isVector(type) || type->size > 8)
    abiPassInMemory(planner, type, true, "returned in memory");
  else
    passScalar(planner, type, 8);
}

static void classifyArgument(Planner *planner, const FirabiType *type) {
  const FirabiType *inner = unwrap(type);
  if (fitsVectorRegister(planner, inner) && inner->size == type->size) {
    passWhole(planner, inner);
  } else if (!isPowerOfTwo(type->size) || type->size > 8) {
    abiPassInMemory(planner, type, false,
                    "not of 1, 2, 4 or 8 bytes: a pointer to a copy");
  } else if (isComplex(type) || isVector(type) ||
             type->summary.hasFlexibleArray) {
    abiPassInMemory(planner, type, false, "passed as a pointer to a copy");
  } else if (!isAggregate(type)) {
    passScalar(planner, type, 8);
  } else if (isReal(inner) && !planner->target->spec.lacksFloatRegisters) {
    because(planner, "a record of one real travels as that");
    // With its padding, which may make it a wider one.
    FirabiScalar format = type->size == 8   ? FIRABI_SCALAR_DOUBLE
                          : type->size == 4 ? FIRABI_SCALAR_FLOAT
                                            : inner->llvm.scalar;
    passWhole(planner, &type->system->builtins.reals[format].type);
  } else {
    because(planner, "of 1, 2, 4 or 8 bytes: as an integer");
    passAs(planner, llvmInteger(type->size), 0)->attributes =
        type->size < 8 ? FIRABI_ATTR_NOEXT : 0;
  }
}

static void beginPlacing(Placer *placer) {
  if (!placer->target->spec.vectorRegisterSize)
    placer->banks[VR].count = 0;
}

static void place(Placer *placer, const FirabiPiece *piece) {
  Member member = abiMemberOf(piece, 0);
  if (abiRefuseVector(placer, member,
                      member.width <= placer->target->spec.vectorRegisterSize))
    return;
  if (member.lanes) { // Unlike all else, a short vector is left-justified.
    if (!placer->named || !abiTryRegister(placer, VR, member))
      abiOnStack(placer, member, 1, 8);
    placer->stack = alignTo(placer->stack, 8);
    return;
  }
  if (member.width > 8 && !placer->isResult)
    member = addressOf(placer, member);
  if (member.width > 8 ||
      !abiTryRegister(placer, isFloatMember(member) ? FPR : GPR, member))
    abiOnStack(placer, member, 8, 8);
}

/// A real is left-justified in its register, as a vector is on the stack.
static void fetch(VaArg *arg) {
  Member first = abiFirstMemberOf(arg);
  arg->isIndirect |= !first.lanes && first.width > 8;
  arg->stackOffset = 16;
  abiFetchFromSlots(arg, 8, 8, !first.lanes);
  arg->areas[GPR] = (SaveArea){24, 0, 8, .bias = 16, .scale = 8, .limit = 5};
  arg->areas[FPR] = (SaveArea){24, 8, 8, .bias = 128, .scale = 8, .limit = 4};
  if (isFloatMember(first) && !arg->isIndirect)
    abiFetchFromRegister(arg, FPR, 1, first, 0);
  else if (!first.lanes)
    abiFetchFromRegister(arg, GPR, 1, first, (unsigned)arg->onStack->position);
}

#define BANKS                                                                  \
  {BANK("GPR", "r2", "r3", "r4", "r5", "r6"),                                  \
   BANK("FPR", "f0", "f2", "f4", "f6"),                                        \
   BANK("vector register", "v24", "v26", "v28", "v30", "v25", "v27", "v29",    \
        "v31")}

static const Locator locator = {.begin = beginPlacing,
                                .place = place,
                                .fetch = fetch,
                                .arguments = BANKS,
                                .results = BANKS,
                                .stackPointer = "r15",
                                .stackStart = 160};

static const char *adapt(FirabiTarget *target, const char *features) {
  TargetSpec *spec = &target->spec;
  if (target->system.os == OS_ZOS)
    return "z/OS and its XPLINK convention";
  spec->lacksFloatRegisters = abiHasFeature(features, "soft-float");
  if (!spec->lacksFloatRegisters &&
      abiImpliedState(features, "vector vector-* nnp-assist", "vector") ==
          FEATURE_ON) {
    spec->vectorRegisterSize = 16;
    spec->layout.maxVectorAlignment = 8;
  }
  return NULL;
}

const TargetSpec abiSystemZ = {
    .layout = {.llvm = "E-m:e-i1:8:16-i8:8:16-i64:64-f128:64-v128:64-a:8:16-"
                       "n32:64",
               .vaList = "[llpp",
               .rightSince = {[RARE_HALF] = 21},
               .pointerSize = 8,
               .int128Alignment = 8,
               .quadAlignment = 8,
               .longDouble = FIRABI_SCALAR_FP128,
               .llvmVector128Alignment = 8,
               .bigEndian = true,
               .hasCheapUnalignedAccess = true,
               .unsignedChar = true},
    .classifier = {NULL, classifyResult, classifyArgument},
    .locator = &locator,
    .adapt = adapt,
    .toolchain = {.lacksBrainFloat = true,
                  .stubs = &abiSystemZStubs,
                  .rounding = ROUNDING_BY_LIBC,
                  .isUnknownToFlang = true}};
