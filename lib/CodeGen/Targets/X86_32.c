// i386 System V psABI, section 2.2.3, "Parameter Passing and Returning Values";
// the Intel MCU psABI's section of that name; Microsoft's x86 conventions.
#include "Features.h"
#include "FreeRegisters.h"
#include "Stubs.h"
#include "Systems.h"
#include "X86_32Slots.h"

static bool isMCU(const Planner *planner) {
  return planner->target->spec.platform == PLATFORM_MCU;
}

/// MinGW and Cygwin pass records and vectors as System V does.
static bool isWindows(const Planner *planner) {
  return isMicrosoft(&planner->target->system);
}

static bool isDarwin(const Planner *planner) {
  return planner->target->spec.platform == PLATFORM_DARWIN;
}

static bool uses(const Planner *planner, FirabiConvention convention) {
  return planner->signature->convention == convention;
}

static bool isFastOrVectorcall(const Planner *planner) {
  return uses(planner, FIRABI_CC_FASTCALL) ||
         uses(planner, FIRABI_CC_VECTORCALL);
}

/// In GCC's fastcall, whatever is not a real uses up registers, even on the
/// stack, and a result's address takes the first.
static bool isFastcallOfGCC(const Planner *planner) {
  return uses(planner, FIRABI_CC_FASTCALL) && followsGCC(planner);
}

/// vectorcall and regcall keep up to four like reals or vectors in XMMs.
static bool isHomogeneous(const Planner *planner, const FirabiType *type) {
  if (!uses(planner, FIRABI_CC_VECTORCALL) && !uses(planner, FIRABI_CC_REGCALL))
    return false;
  const FirabiType *base = homogeneousBaseOf(type, 4);
  return base && (isVector(base) ? base->size >= 16
                                 : base->llvm.scalar != FIRABI_SCALAR_X86_FP80);
}

static void initBudget(Planner *planner) {
  RegisterBudget *budget = &planner->budget;
  bool regcall = uses(planner, FIRABI_CC_REGCALL);
  initFreeRegs(planner, isMCU(planner)                ? 3
                        : isFastOrVectorcall(planner) ? 2
                        : regcall                     ? 5
                                                      : 0);
  bool regparm = planner->signature->flags & FIRABI_SIGNATURE_REGPARM;
  if (uses(planner, FIRABI_CC_VECTORCALL)) {
    // Plain reals and vectors are served first; aggregates get what is left.
    const FirabiSignature *signature = planner->signature;
    for (size_t i = 0; i < signature->numArguments; ++i)
      budget->reservedFloats += !isAggregate(signature->arguments[i]) &&
                                isHomogeneous(planner, signature->arguments[i]);
    budget->reservedFloats = (unsigned)minOf(budget->reservedFloats, 6);
    budget->floats = 6 - budget->reservedFloats;
  } else if (regcall) {
    budget->floats = 8;
  } else if (isWindows(planner) && !regparm) {
    budget->floats = 3;
  }
}

/// A hidden pointer spends a register like any other.
static void spendOnPointer(Planner *planner) {
  if (!planner->budget.integers)
    return;
  --planner->budget.integers;
  if (!isMCU(planner))
    passInRegisters(planner);
}

static bool isReturnedInRegisters(const Planner *planner,
                                  const FirabiType *type) {
  if (type->summary.hasFlexibleArray)
    return false;
  if (isMCU(planner))
    return type->size <= 8 && !type->summary.hasVector64;
  return type->size <= 8 && isPowerOfTwo(type->size) &&
         !type->summary.hasOddSizedMember && !type->summary.hasVector64;
}

static void returnInMemory(Planner *planner, const FirabiType *type) {
  if (!isFastOrVectorcall(planner) || isFastcallOfGCC(planner))
    spendOnPointer(planner);
  abiPassInMemory(planner, type, true, "returned in memory");
}

static void returnDarwinVector(Planner *planner, const FirabiType *type) {
  if (type->size == 16)
    passAs(planner, llvmVector(llvmInteger(8), 2), 0);
  else if (type->size <= 4)
    passAs(planner, llvmInteger(type->size), 0);
  else
    returnInMemory(planner, type);
}

static void classifyResult(Planner *planner, const FirabiType *type) {
  bool returnsSmallRecords = planner->target->spec.returnsSmallRecords;
  const FirabiType *single = singleElementOf(type);
  if (isVector(type) && isDarwin(planner) && !isHomogeneous(planner, type)) {
    returnDarwinVector(planner, type);
  } else if (!isAggregate(type)) {
    // LLVM itself returns a 128-bit scalar through a pointer in a register.
    spend(&planner->budget.integers, isMCU(planner) && type->llvm.bits == 128);
    passScalar(planner, type, 4);
  } else if (isHomogeneous(planner, type)) {
    because(planner, "a homogeneous aggregate: one XMM register a member");
    passWhole(planner, type);
  } else if (returnsSmallRecords && isEmpty(type)) {
    passNothing(planner);
  } else if (isComplex(type) && type->size == 4) {
    because(planner, "a half-precision complex is returned as a vector");
    passAs(planner, llvmVector(type->element->llvm, 2), 0);
  } else if ((returnsSmallRecords || isComplex(type)) &&
             isReturnedInRegisters(planner, type)) {
    because(planner, "small enough for eax and edx");
    bool keepsType = single && (isPointer(single) ||
                                (isReal(single) && !isWindows(planner)));
    passAs(planner, keepsType ? single->llvm : llvmInteger(type->size), 0);
  } else {
    returnInMemory(planner, type);
  }
}

static bool takeRegisters(Planner *planner, const FirabiType *type) {
  if (isMCU(planner)) // Here a later, smaller argument may still find room.
    return sizeInRegs(type) <= minOf(planner->budget.integers, 2) &&
           takeFreeRegs(planner, type);
  const FirabiType *single = singleElementOf(type);
  const FirabiType *real = single ? single : type;
  if (isReal(real) && (real->size == 4 || real->size == 8) &&
      real != &real->system->builtins.shortLongDouble.type)
    return false;
  return takeFreeRegs(planner, type);
}

static void passPointerToCopy(Planner *planner, const FirabiType *type) {
  becauseOfBudget(planner, XMM_REGISTERS, type->summary.numBases,
                  planner->budget.floats, "by pointer");
  spendOnPointer(planner);
  abiPassInMemory(planner, type, false, NULL);
}

/// What clang passes for a union that it takes apart.
static const FirabiType *largestMemberOf(const FirabiType *type) {
  if (!type->isUnion)
    return type;
  const FirabiType *largest = type->fields->type;
  for (uint64_t i = 1; i < type->numMembers; ++i)
    if (isEmpty(largest) || (type->fields[i].type->size > largest->size &&
                             !isEmpty(type->fields[i].type)))
      largest = type->fields[i].type;
  return largestMemberOf(largest);
}

static void classifyHomogeneous(Planner *planner, const FirabiType *type) {
  RegisterBudget *budget = &planner->budget;
  bool vectorcall = uses(planner, FIRABI_CC_VECTORCALL);
  if (!isAggregate(type) && budget->reservedFloats) {
    --budget->reservedFloats;
    passInRegisters(planner);
    passWhole(planner, type);
  } else if (type->summary.numBases <= budget->floats) {
    spend(&budget->floats, type->summary.numBases);
    because(planner, "one XMM register a member");
    if (vectorcall) {
      passInRegisters(planner);
      passWhole(planner, type);
    } else {
      abiPassLeaves(planner, largestMemberOf(type));
    }
  } else if (vectorcall && isReal(type)) {
    passWhole(planner, type);
  } else {
    passPointerToCopy(planner, type);
  }
}

/// Whether the fields, pushed one by one, give the record's own bytes.
static bool isExpandable(const FirabiType *type) {
  if (!isRecord(type) || type->size > 16)
    return false;
  uint64_t size = 0;
  for (uint64_t i = 0; i < type->numMembers; ++i) {
    const FirabiType *field = type->fields[i].type;
    const FirabiType *scalar = isComplex(field) || field->standsForPointer
                                   ? field->leaves.first->type
                                   : field;
    if (isAggregate(scalar) || isVector(scalar) ||
        isBitField(bitsOf(type, i)) || (scalar->size != 4 && scalar->size != 8))
      return false;
    size += field->size;
  }
  return size == type->size;
}

static void passOnTheStack(Planner *planner, const FirabiType *type) {
  bool isAligned =
      isDarwin(planner) && type->alignment >= 16 && type->summary.hasVector128;
  abiPassIndirect(planner, FIRABI_PASS_BYVAL, isAligned ? 16 : 4, NULL);
}

static void classifyAggregate(Planner *planner, const FirabiType *type) {
  because(planner, "aggregates are copied to the stack");
  if (type->summary.hasFlexibleArray) {
    passOnTheStack(planner, type);
    return;
  }
  if (!type->size || (isEmpty(type) && !isWindows(planner))) {
    passNothing(planner);
    return;
  }
  bool needsPadding = false;
  if (!isWindows(planner) && takeRegisters(planner, type)) {
    if (!isFastOrVectorcall(planner) && !uses(planner, FIRABI_CC_REGCALL)) {
      if (!isMCU(planner))
        passInRegisters(planner);
      passAsRegisterWords(planner, type);
      return;
    }
    because(planner, "on the stack, though it uses up registers");
    needsPadding = type->size <= 4 && planner->budget.integers;
  }
  if (isWindows(planner) && planner->named && isRecord(type) &&
      type->requiredAlignment > 4) {
    spendOnPointer(planner);
    abiPassInMemory(planner, type, false,
                    "it must be aligned: a pointer to a copy");
    return;
  }
  if (!isExpandable(type) || (isMCU(planner) && planner->budget.integers)) {
    passOnTheStack(planner, type);
    return;
  }
  if (needsPadding) {
    passInRegisters(planner);
    abiPassPadding(planner, llvmInteger(4));
    planner->attributes = 0;
  }
  abiPassLeaves(planner, largestMemberOf(type));
}

static void classifyVector(Planner *planner, const FirabiType *type) {
  if (!isWindows(planner)) {
    bool isInteger = (type->size == 8 && isIntegral(type->element)) ||
                     (type->size <= 4 && isDarwin(planner));
    passAs(planner, isInteger ? llvmInteger(type->size) : type->llvm, 0);
  } else if (planner->budget.floats) {
    --planner->budget.floats;
    passInRegisters(planner);
    passWhole(planner, type);
  } else {
    passPointerToCopy(planner, type);
  }
}

static void classifyScalar(Planner *planner, const FirabiType *type) {
  bool isWord = type->size <= 4 && !isReal(type);
  if ((isWord || !isFastOrVectorcall(planner)) &&
      takeRegisters(planner, type) &&
      (isWord || !uses(planner, FIRABI_CC_REGCALL)) && !isMCU(planner))
    passInRegisters(planner);
  passScalar(planner, type, 4);
}

static bool hasModeOfReal(const FirabiType *type) {
  while (!isComplex(type) && isAggregate(type) && type->numMembers == 1)
    type = fieldOf(type, 0).type;
  return isReal(type) || isComplex(type);
}

static void classifyForFastcallOfGCC(Planner *planner, const FirabiType *type) {
  bool fits = !hasModeOfReal(type) && takeFreeRegs(planner, type);
  if (!isAggregate(type)) {
    if (fits && type->size <= 4)
      passInRegisters(planner);
    passScalar(planner, type, 4);
    return;
  }
  because(planner, "aggregates are copied to the stack");
  if (!fits || !planner->budget.integers) {
    passOnTheStack(planner, type);
    return;
  }
  passInRegisters(planner);
  abiPassPadding(planner, llvmInteger(4));
  planner->attributes = 0;
  passAs(planner, llvmInteger(4), 0);
}

static void classifyArgument(Planner *planner, const FirabiType *type) {
  if (isFastcallOfGCC(planner) && type->size && !isVector(type))
    classifyForFastcallOfGCC(planner, type);
  else if (isHomogeneous(planner, type))
    classifyHomogeneous(planner, type);
  else if (isAggregate(type))
    classifyAggregate(planner, type);
  else if (isVector(type))
    classifyVector(planner, type);
  else
    classifyScalar(planner, type);
}

#define SPACES "-p:32:32-p270:32:32-p271:32:32-p272:64:64"
#define SYSTEM_V SPACES "-i128:128-f64:32:64-f80:32-n8:16:32-S128"
#define WINDOWS(x87) SPACES "-i64:64-i128:128-f80:" x87 "-n8:16:32-a:0:32-S32"

static void adaptToWindows(const System *system, TargetSpec *spec) {
  Layout *layout = &spec->layout;
  bool isMSVC = system->environment == ENV_MSVC || !system->environment;
  spec->platform = PLATFORM_WINDOWS;
  abiApplyWindows(layout);
  layout->int64Alignment = layout->doubleAlignment = 8;
  layout->llvm =
      isMSVC
          ? abiLayoutForFormat(system, "e-m:e" WINDOWS("128"),
                               "e-m:o" WINDOWS("128"), "e-m:x" WINDOWS("128"))
          : abiLayoutForFormat(system, "e-m:e" WINDOWS("32"),
                               "e-m:o" WINDOWS("32"), "e-m:x" WINDOWS("32"));
  if (isMSVC)
    layout->x87Size = 16;
  if (isMicrosoft(system))
    layout->longDouble = FIRABI_SCALAR_DOUBLE;
}

static void adaptToMCU(TargetSpec *spec) {
  spec->platform = PLATFORM_MCU;
  spec->features = "+soft-float";
  spec->vectorFeatures = NULL;
  spec->maxRegparm = 0;
  spec->hasX86Conventions = spec->lacksFloatRegisters = false;
  spec->layout = (Layout){.llvm = "e-m:e" SPACES
                                  "-i64:32-f64:32-f128:32-n8:16:32-a:0:32-S32",
                          .pointerSize = 4,
                          .int64Alignment = 4,
                          .int128Alignment = 4,
                          .doubleAlignment = 4,
                          .quadAlignment = 4,
                          .hasCheapUnalignedAccess = true};
}

static const char *adapt(FirabiTarget *target, const char *features) {
  const System *system = &target->system;
  TargetSpec *spec = &target->spec;
  Layout *layout = &spec->layout;
  OS os = system->os;
  spec->returnsSmallRecords = os == OS_DARWIN || os == OS_MCU ||
                              os == OS_WINDOWS || os == OS_FREEBSD ||
                              os == OS_OPENBSD || os == OS_DRAGONFLY;
  spec->lacksFloatRegisters =
      abiHasFeature(features, "soft-float") || abiLacksFeature(features, "x87");
  spec->toolchain.hasTrampolines = mayRunStack(system);
  // The x87 would keep more digits than a REAL(4) or a REAL(8) has.
  spec->toolchain.usualFeature = os == OS_LINUX ? "+sse2" : NULL;
  layout->llvm = MANGLED_LAYOUT(system, "e", SYSTEM_V);
  if (os == OS_DARWIN) {
    spec->platform = PLATFORM_DARWIN;
    layout->x87Size = layout->maxVectorAlignment = 16;
    layout->llvm = MANGLED_LAYOUT(
        system, "e", SPACES "-i128:128-f64:32:64-f80:128-n8:16:32-S128");
  } else if (os == OS_WINDOWS) {
    adaptToWindows(system, spec);
  } else if (os == OS_MCU) {
    adaptToMCU(spec);
  } else if (os == OS_LINUX && system->environment == ENV_ANDROID) {
    layout->longDouble = FIRABI_SCALAR_DOUBLE;
  }
  return NULL;
}

const TargetSpec abiX86_32 = {
    .layout = {.pointerSize = 4,
               .int64Alignment = 4,
               .doubleAlignment = 4,
               .rightSince = {[RARE_INT128] = 18,
                              [RARE_BFLOAT] = 18,
                              [RARE_QUAD] = 21},
               .x87Size = 12,
               .hasCheapUnalignedAccess = true,
               .longDouble = FIRABI_SCALAR_X86_FP80},
    .classifier = {initBudget, classifyResult, classifyArgument},
    .locator = &abiX86_32Locator,
    .adapt = adapt,
    .vectorFeatures = "+sse2",
    .maxRegparm = 3,
    .hasX86Conventions = true,
    .toolchain = {.stubs = &abiX86_32Stubs}};
