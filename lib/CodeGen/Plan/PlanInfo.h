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

/// For the three that LLVM has an attribute for.
static inline const char *nameOfPassing(unsigned passing) {
  return passing == FIRABI_PASS_BYVAL   ? "byval"
         : passing == FIRABI_PASS_BYREF ? "byref"
                                        : "sret";
}

static inline LLVMConvention llvmConventionOf(const FirabiPlan *plan) {
  static const LLVMConvention known[] = {{NULL, 0},
                                         {"x86_stdcallcc", 64},
                                         {"x86_fastcallcc", 65},
                                         {"x86_vectorcallcc", 80},
                                         {"x86_regcallcc", 92}};
  return plan->convention == FIRABI_CC_KERNEL
             ? plan->target->spec.kernelConvention
             : known[plan->convention];
}

static inline bool returnsStruct(const FirabiPlan *plan) {
  return plan->resultForm == FIRABI_RESULT_STRUCT ||
         plan->resultForm == FIRABI_RESULT_PACKED_STRUCT;
}

#endif
