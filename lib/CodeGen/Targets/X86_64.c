// x86-64 System V psABI, section 3.2.3, "Parameter Passing".
#include "Eightbytes.h"
#include "Features.h"
#include "SlotBuilder.h"
#include "Stubs.h"
#include "Systems.h"
#include "VaArg.h"
#include "Win64.h"

static inline Eightbytes classifyStruct(const Planner *planner,
                                        const FirabiType *type) {
  if (isComplex(type) && type->size <= 16)
    return (Eightbytes){SSE, type->size > 8 ? SSE : NoClass};
  if (isComplex(type))
    return type->element->llvm.bits == 80 ? (Eightbytes){ComplexX87, NoClass}
                                          : inMemory;
  if (type->summary.isIrregular)
    return abiClassifyFields(planner, type);
  if (type->size > 16 && !singleElementOf(type))
    return inMemory;
  Eightbytes classes = {NoClass, NoClass};
  const Field *end = type->leaves.first + type->leaves.count;
  for (const Field *next = type->leaves.first; next < end; ++next) {
    Field leaf = *next;
    if (leaf.offset & (leaf.type->alignment - 1U))
      return inMemory;
    Eightbytes field = classifyLeaf(planner, leaf.type);
    if (leaf.offset < 8) {
      classes.Lo = merge(classes.Lo, field.Lo);
      classes.Hi = merge(classes.Hi, field.Hi);
    } else {
      classes.Hi = merge(classes.Hi, field.Lo);
    }
  }
  return postMerge(planner, classes, type->size);
}

static Eightbytes classify(const Planner *planner, const FirabiType *type) {
  return isAggregate(type) ? classifyStruct(planner, type)
                           : classifyLeaf(planner, type);
}

/// A field that has its eightbyte to itself keeps its type.
static inline LLVMType pickIntegerType(const FirabiType *type,
                                       uint64_t offset) {
  const Field *leaf = type->leaves.first;
  const Field *end = leaf + type->leaves.count;
  while (leaf + 1 < end && leaf->offset < offset)
    ++leaf;
  if (leaf->offset == offset && !isVector(leaf->type) &&
      (leaf + 1 == end || leaf[1].offset >= offset + 8))
    return llvmInMemory(leaf->type);
  return llvmInteger(minOf(type->size - offset, 8));
}

static inline LLVMType pickLLVMArgType(const FirabiType *type, Class class,
                                       uint64_t offset) {
  return class == Integer ? pickIntegerType(type, offset)
                          : pickSSEType(type, offset);
}

/// A value that one wide scalar or vector fills travels as that.
static bool passAsFieldIfOneFieldStruct(Planner *planner,
                                        const FirabiType *type) {
  const FirabiType *field = type->summary.single;
  if (!field || field->size < 16)
    return false;
  passWhole(planner, field);
  return true;
}

__attribute__((always_inline)) static inline void
passEightbytes(Planner *planner, const FirabiType *type, Eightbytes classes) {
  const Field *leaves = type->leaves.first;
  if (type->summary.isIrregular) {
    abiPassIrregularEightbytes(planner, type, classes);
  } else if (type->leaves.count == 2 && leaves[0].type->size == 8 &&
             leaves[1].type->size == 8 && !type->summary.hasVector64) {
    passField(planner, leaves[0].type, 0);
    passField(planner, leaves[1].type, 8);
  } else if (!passAsFieldIfOneFieldStruct(planner, type)) {
    LLVMType lo = pickLLVMArgType(type, classes.Lo, 0);
    if (classes.Hi == NoClass)
      passAs(planner, lo, 0);
    else
      passPair(planner, classes, lo, pickLLVMArgType(type, classes.Hi, 8));
  }
}

static const char *describe(Eightbytes classes) {
  if (classes.Lo == X87)
    return "class X87";
  if (classes.Hi == SSEUp)
    return "classes SSE, SSEUP: one vector register";
  if (classes.Hi == NoClass || classes.Lo == NoClass)
    return classes.Lo == SSE || classes.Hi == SSE
               ? "one eightbyte, of class SSE"
               : "one eightbyte, of class INTEGER";
  if (classes.Lo == SSE)
    return classes.Hi == SSE ? "two eightbytes: SSE, SSE"
                             : "two eightbytes: SSE, INTEGER";
  return classes.Hi == SSE ? "two eightbytes: INTEGER, SSE"
                           : "two eightbytes: INTEGER, INTEGER";
}

static const char *describeMemory(const FirabiType *type) {
  return type->size > 16 ? "class MEMORY: larger than 16 bytes"
                         : "class MEMORY: a field is unaligned or of class X87";
}

static void passOnTheStack(Planner *planner, const FirabiType *type) {
  unsigned alignment = (unsigned)maxOf(type->alignment, 8);
  if (isVector(type) && type->size > 8 &&
      type->size <= planner->target->spec.vectorRegisterSize)
    passWhole(planner, type);
  else if (!planner->budget.integers && alignment == 8 && type->size &&
           type->size <= 8)
    // With no GPR left an integer lands on the stack too, and needs no copy.
    passAs(planner, llvmInteger(type->size), 0);
  else
    abiPassIndirect(planner, FIRABI_PASS_BYVAL, alignment, NULL);
}

static void classifyScalarArgument(Planner *planner, const FirabiType *type) {
  RegisterBudget *budget = &planner->budget;
  unsigned needed = type->size == 16 ? 2 : 1;
  if (isReal(type))
    budget->floats -= budget->floats && type->llvm.bits != 80;
  else if (needed <= budget->integers)
    budget->integers -= needed;
  passScalar(planner, type, 4);
}

/// Out of line, so that a scalar does not pay for its frame.
__attribute__((noinline)) static void
classifyOtherArgument(Planner *planner, const FirabiType *type) {
  Eightbytes classes = classify(planner, type);
  unsigned integers = (classes.Lo == Integer) + (classes.Hi == Integer);
  unsigned floats =
      (classes.Lo == SSE) + (classes.Hi == SSE || classes.Hi == X87Up);
  RegisterBudget *budget = &planner->budget;
  if (classes.Lo == NoClass && classes.Hi == NoClass) {
    passNothing(planner);
  } else if (classes.Lo >= X87) {
    because(planner, describeMemory(type));
    passOnTheStack(planner, type);
  } else if (integers > budget->integers) {
    // If any eightbyte finds no register, the whole argument goes on the stack.
    becauseOfBudget(planner, GENERAL_REGISTERS, integers, budget->integers,
                    "all of it on the stack");
    passOnTheStack(planner, type);
  } else if (floats > budget->floats) {
    becauseOfBudget(planner, SSE_REGISTERS, floats, budget->floats,
                    "all of it on the stack");
    passOnTheStack(planner, type);
  } else {
    budget->integers -= integers;
    budget->floats -= floats;
    because(planner, describe(classes));
    passEightbytes(planner, type, classes);
  }
}

static void classifyArgument(Planner *planner, const FirabiType *type) {
  if (!isAggregate(type) && !isVector(type))
    classifyScalarArgument(planner, type);
  else
    classifyOtherArgument(planner, type);
}

static void initBudget(Planner *planner) {
  planner->budget.integers = 6;
  planner->budget.floats = 8;
}

static void classifyResult(Planner *planner, const FirabiType *type) {
  Eightbytes classes = isScalar(type) ? inMemory : classify(planner, type);
  if (!isAggregate(type) && classes.Lo == Memory) {
    passScalar(planner, type, 4);
  } else if (classes.Lo == NoClass && classes.Hi == NoClass) {
    passNothing(planner);
  } else if (classes.Lo == Memory) {
    --planner->budget.integers;
    abiPassInMemory(planner, type, true, describeMemory(type));
  } else if (classes.Lo == ComplexX87) {
    because(planner, "class COMPLEX_X87");
    abiPassLeaves(planner, type);
  } else {
    because(planner, describe(classes));
    passEightbytes(planner, type, classes);
  }
}

/// ymm and zmm registers extend the xmm register of the same number.
static bool tryVectorRegister(Placer *placer, Member member) {
  static const char *const wide[2][8] = {
      {"ymm0", "ymm1", "ymm2", "ymm3", "ymm4", "ymm5", "ymm6", "ymm7"},
      {"zmm0", "zmm1", "zmm2", "zmm3", "zmm4", "zmm5", "zmm6", "zmm7"}};
  if (member.width <= 16 || !abiHasRegisters(placer, FPR, 1))
    return abiTryRegister(placer, FPR, member);
  unsigned next = nextRegister(placer, FPR);
  inFPR(placer, wide[member.width == 64][next], member);
  skipRegisters(placer, FPR, next + 1);
  return true;
}

static void place(Placer *placer, const FirabiPiece *piece) {
  Member member = abiMemberOf(piece, 0);
  unsigned alignment = member.width <= 8 && !member.lanes
                           ? 8
                           : (unsigned)alignTo(member.width, 16);
  if (isByVal(placer)) {
    abiOnStack(placer, byValMember(placer), 8, placer->value->alignment);
  } else if (member.scalar == FIRABI_SCALAR_X86_FP80) {
    if (!placer->isResult || !abiTryRegister(placer, VR, member))
      abiOnStack(placer, member, 16, 16);
  } else if (member.lanes || isFloatMember(member)) {
    if (!abiRefuseVector(placer, member,
                         member.width <=
                             placer->target->spec.vectorRegisterSize) &&
        ((member.width > 16 && hasVariadicPlan(placer) && !placer->isResult) ||
         !tryVectorRegister(placer, member)))
      abiOnStack(placer, member, alignment, alignment);
  } else if (abiHasRegisters(placer, GPR, divideCeil(member.width, 8))) {
    for (uint64_t start = 0; start < member.width; start += 8)
      abiTryRegister(placer, GPR, sliceOf(member, start, 8));
  } else {
    abiOnStack(placer, member, 8, alignment);
  }
}

/// 3.5.7, "The va_arg Macro".
static void fetch(VaArg *arg) {
  const FirabiValue *value = arg->value;
  uint8_t saveArea = 8 + arg->target->types.layout.pointerSize;
  arg->stackOffset = 8;
  abiFetchFromSlots(arg, 8, value->type->alignment, false);
  Member first = abiFirstMemberOf(arg);
  if (value->passing == FIRABI_PASS_BYVAL || first.bits == 80 ||
      first.width > 16)
    return;
  arg->areas[GPR] = (SaveArea){saveArea, 0, 4, .scale = 1, .limit = 48};
  arg->areas[FPR] = (SaveArea){saveArea, 4, 4, .scale = 1, .limit = 176};
  for (uint32_t i = 0; i < value->numPieces; ++i) {
    Member member = abiMemberOf(&value->pieces[i], 0);
    if (member.lanes || isFloatMember(member))
      abiFetchFromRegister(arg, FPR, 16, member, 0);
    else
      abiFetchFromRegister(arg, GPR, (unsigned)alignTo(member.width, 8), member,
                           0);
  }
}

static const Locator locator = {
    .place = place,
    .fetch = fetch,
    .arguments = {BANK("GPR", "rdi", "rsi", "rdx", "rcx", "r8", "r9"),
                  BANK("SSE register", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4",
                       "xmm5", "xmm6", "xmm7")},
    .results = {BANK("GPR", "rax", "rdx"), BANK("SSE register", "xmm0", "xmm1"),
                BANK("x87 register", "st0", "st1")},
    .staticChain = "r10",
    .stackPointer = "rsp",
    .stackStart = 8};

#define SSE_AND_BELOW "sse sse2 sse3 ssse3 sse4.1 sse4.2 sse4 "
#define NEEDS_AVX512 "avx512* avx10* amx-avx512"

static uint8_t widestRegister(const System *system, const char *features) {
  bool hasAVX = (system->traits & TRAIT_NEWER_X86) &&
                (system->os == OS_DARWIN || system->os == OS_PLAYSTATION);
  if (abiImpliedState(features, NEEDS_AVX512,
                      SSE_AND_BELOW "avx avx2 f16c fma avx512f") == FEATURE_ON)
    return 64;
  FeatureState avx = abiImpliedState(
      features,
      "avx* amx-avx512 f16c fma fma4 xop vaes vpclmulqdq sha512 sm3 sm4",
      SSE_AND_BELOW "avx");
  return avx == FEATURE_ON || (avx == FEATURE_UNSAID && hasAVX) ? 32 : 16;
}

#define SPACES                                                                 \
  "-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"

static const char *adapt(FirabiTarget *target, const char *features) {
  const System *system = &target->system;
  TargetSpec *spec = &target->spec;
  Layout *layout = &spec->layout;
  spec->vectorRegisterSize = widestRegister(system, features);
  spec->vectorFeatures = spec->vectorRegisterSize == 32 ? "+avx" : NULL;
  spec->lacksFloatRegisters =
      abiHasFeature(features, "soft-float") ||
      abiLacksFeature(features, "x87") ||
      abiImpliedState(features, "sse2 sse3 ssse3 sse4* avx*", "sse sse2") ==
          FEATURE_OFF;
  spec->toolchain.hasTrampolines =
      mayRunStack(system) && !(system->traits & TRAIT_X32);
  layout->llvm = MANGLED_LAYOUT(system, "e", SPACES);
  abiAddWin64(spec, system->os == OS_WINDOWS || system->os == OS_UEFI);
  if (system->os == OS_DARWIN || system->format == FORMAT_MACHO) {
    layout->maxVectorAlignment = spec->vectorRegisterSize;
  } else if (system->os == OS_WINDOWS || system->os == OS_UEFI) {
    abiApplyWindows(layout);
    if (system->os == OS_UEFI)
      layout->recordRules = RULES_MICROSOFT;
    if (system->environment == ENV_CYGWIN && system->os == OS_WINDOWS)
      layout->longSize = 8;
    if (isMicrosoft(system) || system->os == OS_UEFI)
      layout->longDouble = FIRABI_SCALAR_DOUBLE;
  } else if (system->os == OS_MCU) {
    layout->llvm = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-"
                   "f128:32-n8:16:32:64-a:0:32-S32";
  } else if (system->os == OS_PLAYSTATION) {
    layout->wcharSize = 2;
    layout->unsignedWChar = layout->ignoresBitsAlignment = true;
  } else if (system->os == OS_LINUX && (system->environment == ENV_ANDROID ||
                                        system->environment == ENV_OHOS)) {
    layout->longDouble = FIRABI_SCALAR_FP128;
  }
  if (system->traits & TRAIT_X32) {
    if (system->os == OS_WINDOWS)
      return "x32 on Windows, where clang's size_t is wider than a pointer";
    layout->pointerSize = 4;
    layout->llvm = MANGLED_LAYOUT(system, "e", "-p:32:32" SPACES);
  }
  return NULL;
}

static const NamedABI abis[] = {{.name = "", .alias = "sysv"}, {0}};

const TargetSpec abiX86_64 = {
    .layout = {.vaList = "[iipp",
               .pointerSize = 8,
               .rightSince = {[RARE_INT128] = 20},
               .x87Size = 16,
               .longDouble = FIRABI_SCALAR_X86_FP80,
               .registerSize = 8,
               .hasCheapUnalignedAccess = true,
               .hasInt128 = true},
    .classifier = {initBudget, classifyResult, classifyArgument},
    .locator = &locator,
    .adapt = adapt,
    .announcesFloats = true,
    .abis = abis,
    .toolchain = {.stubs = &abiX86_64Stubs}};
