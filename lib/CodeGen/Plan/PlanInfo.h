// The inside of a plan.
#ifndef FIRABI_PLANINFO_H
#define FIRABI_PLANINFO_H

#include "Reason.h"
#include "TargetSpec.h"

struct FirabiPiece {
  LLVMType type;
  uint64_t offset, size;
  uint32_t index;
  uint8_t role;
  uint8_t stackAlignment;
  uint8_t attributes;
};

struct FirabiValue {
  const FirabiType *type;
  FirabiPiece *pieces;
  Reason reason;
  uint32_t numPieces;
  uint8_t passing;
  uint8_t addressSpace;
  uint16_t alignment;
};

struct FirabiPlan {
  const FirabiTarget *target;
  uint32_t numArguments, numNamed, numParameters;
  uint8_t flags, convention, regparm, resultForm;
  bool onHeap, piecesOnHeap;
  /// The result, then the arguments. Their pieces lie in one array, in order.
  FirabiValue values[];
};

/// Whether its pieces are LLVM's result, rather than parameters.
static inline bool isReturned(const FirabiPlan *plan,
                              const FirabiValue *value) {
  return value == plan->values && value->passing != FIRABI_PASS_SRET;
}

static inline bool isIndirect(const FirabiValue *value) {
  return value->passing != FIRABI_PASS_DIRECT &&
         value->passing != FIRABI_PASS_IGNORED;
}

static inline bool namesItsType(const FirabiValue *value) {
  return value->passing >= FIRABI_PASS_BYVAL &&
         value->passing <= FIRABI_PASS_SRET;
}

/// For the three that do, as LLVM has an attribute for them.
static inline const char *nameOfPassing(unsigned passing) {
  return passing == FIRABI_PASS_BYVAL   ? "byval"
         : passing == FIRABI_PASS_BYREF ? "byref"
                                        : "sret";
}

static inline LLVMConvention llvmConventionOf(const FirabiPlan *plan) {
  static const LLVMConvention known[] = {
      {NULL, 0},
      {"x86_stdcallcc", 64},
      {"x86_fastcallcc", 65},
      {"x86_vectorcallcc", 80},
      {"x86_regcallcc", 92},
      [FIRABI_CC_THISCALL] = {"x86_thiscallcc", 70},
      {"win64cc", 79},
      {"x86_64_sysvcc", 78}};
  return plan->convention == FIRABI_CC_KERNEL
             ? plan->target->spec.kernelConvention
             : known[plan->convention];
}

/// A plan has FIRABI_CC_C in the place of the one that is the system's own.
static inline bool hasOtherRules(FirabiConvention convention) {
  return convention >= FIRABI_CC_MS_ABI;
}

static inline const Locator *locatorOf(const FirabiPlan *plan) {
  const TargetSpec *spec = &plan->target->spec;
  return hasOtherRules(plan->convention) ? spec->otherLocator : spec->locator;
}

static inline bool returnsStruct(const FirabiPlan *plan) {
  return plan->resultForm == FIRABI_RESULT_STRUCT ||
         plan->resultForm == FIRABI_RESULT_PACKED_STRUCT;
}

#endif
