// LLVM's "User Guide for AMDGPU Backend", "Call Convention".
#include "PlanBuilder.h"
#include "RecordAsLLVMStruct.h"
#include "SlotBuilder.h"
#include "VaArg.h"

enum {
  REGISTER_BUDGET = 16,
  CONSTANT_ADDRESS_SPACE = 4,
  PRIVATE_ADDRESS_SPACE = 5
};

static void passThrough(Planner *planner, FirabiPassing passing,
                        unsigned addressSpace, const char *reason) {
  planner->value->addressSpace = (uint8_t)addressSpace;
  abiPassIndirect(planner, passing, planner->value->type->alignment, reason);
}

/// Handles the aggregates that travel as a scalar or two.
static bool passSmallAggregate(Planner *planner, const FirabiType *type) {
  const FirabiType *single = singleElementOf(type);
  if (isEmpty(type)) {
    passNothing(planner);
  } else if (single) {
    because(planner, "a record of one scalar travels as that");
    passWhole(planner, single);
  } else if (type->size <= 8) {
    because(planner, "at most 8 bytes: packed into registers");
    LLVMType word = llvmInteger(type->size <= 2 ? 2 : 4);
    passAs(planner, type->size <= 4 ? word : llvmArray(word, 2), 0);
  } else {
    return false;
  }
  return true;
}

static void initBudget(Planner *planner) {
  planner->budget.integers = REGISTER_BUDGET;
}

static void passAsItIs(Planner *planner, const FirabiType *type) {
  refuseIfDataIsLost(planner, type);
  passScalar(planner, type, 4);
}

static void classifyResult(Planner *planner, const FirabiType *type) {
  bool isFlexible = type->summary.hasFlexibleArray;
  if (isAggregate(type) && !isFlexible && passSmallAggregate(planner, type))
    return;
  if (isFlexible ||
      (isAggregate(type) && type->summary.wordsByField > REGISTER_BUDGET))
    passThrough(planner, FIRABI_PASS_SRET, PRIVATE_ADDRESS_SPACE,
                "needs more than 16 registers: in memory");
  else
    passAsItIs(planner, type);
}

/// A kernel reads its arguments from the kernarg segment.
static void classifyKernelArgument(Planner *planner, const FirabiType *type) {
  const FirabiType *single = singleElementOf(type);
  if (isAggregate(type) && !single)
    passThrough(planner, FIRABI_PASS_BYREF, CONSTANT_ADDRESS_SPACE,
                "read in place from the kernel's arguments");
  else
    passWhole(planner, single ? single : type);
}

static void classifyArgument(Planner *planner, const FirabiType *type) {
  unsigned *left = &planner->budget.integers;
  uint64_t needed = type->summary.wordsByField;
  if (isKernel(planner)) {
    classifyKernelArgument(planner, type);
  } else if (!planner->named) {
    refuseIfDataIsLost(planner, type);
    passWhole(planner, type);
  } else if (!isAggregate(type)) {
    spend(left, needed);
    passScalar(planner, type, 4);
  } else if (type->summary.hasFlexibleArray) {
    passThrough(planner, FIRABI_PASS_BYVAL, PRIVATE_ADDRESS_SPACE,
                "it has a flexible array: copied to memory");
  } else if (passSmallAggregate(planner, type)) {
    // clang leaves an empty record, or one of one scalar, out of its count.
    spend(left, isEmpty(type) || singleElementOf(type)
                    ? 0
                    : divideCeil(type->size, 4));
  } else if (needed <= *left) {
    becauseOfBudget(planner, ANY_REGISTERS, needed, *left, "field by field");
    spend(left, needed);
    refuseIfDataIsLost(planner, type);
    abiPassFields(planner, type);
  } else {
    becauseOfBudget(planner, ANY_REGISTERS, needed, *left, "by pointer");
    passThrough(planner, FIRABI_PASS_BYREF, PRIVATE_ADDRESS_SPACE, NULL);
  }
}

static void beginPlacing(Placer *placer) {
  if (placer->plan->convention == FIRABI_CC_KERNEL) {
    placer->banks[GPR].count = 0;
    placer->stackPointer = "kernarg";
  } else if (!placer->isResult) {
    placer->banks[GPR].count = 31; // v31 holds the work-item's ID.
  }
}

/// Each scalar starts a VGPR of its own; only 16-bit lanes share one.
static void placeMember(Placer *placer, Member member) {
  unsigned step = member.lanes == member.width ? 1 : 4;
  for (uint64_t start = 0; start < member.width; start += step)
    if (!abiTryRegister(placer, GPR, sliceOf(member, start, step)))
      abiOnStack(placer, sliceOf(member, start, step), 4, 4);
}

/// Flattens `type`, which carries `size` bytes of the value from `offset` on.
static void placeType(Placer *placer, LLVMType type, uint64_t offset,
                      uint64_t size) {
  const FirabiType *aggregate = type.aggregate;
  if (!aggregate) {
    FirabiPiece piece = {.type = type, .offset = offset, .size = size};
    for (uint64_t i = 0; i < abiNumMembers(&piece); ++i)
      placeMember(placer, abiMemberOf(&piece, i));
  } else if (isArray(aggregate)) {
    const FirabiType *element = aggregate->element;
    for (uint64_t start = 0; start < aggregate->size; start += element->size)
      placeType(placer, llvmInMemory(element), offset + start, element->size);
  } else if (aggregate->size) {
    for (LLVMField field = {0}; abiNextLLVMField(aggregate, &field);)
      placeType(placer, field.type, offset + field.offset,
                field.isPadding ? 0 : field.size);
  }
}

static void place(Placer *placer, const FirabiPiece *piece) {
  Member whole = {
      .offset = piece->offset, .size = piece->size, .width = piece->size};
  if (abiPlaceInBuffer(placer, piece))
    return;
  if (placer->plan->convention == FIRABI_CC_KERNEL) {
    const FirabiType *type = placer->value->type;
    const FirabiType *single = singleElementOf(type);
    abiOnStack(placer, whole, 1,
               piece->role == FIRABI_ROLE_ADDRESS
                   ? type->alignment
                   : (single ? single : type)->llvmAlignment);
  } else if (isByVal(placer)) {
    abiOnStack(placer, whole, 4, (unsigned)maxOf(placer->value->alignment, 4));
  } else if (piece->role == FIRABI_ROLE_ADDRESS) {
    // A private address has 32 bits.
    placeMember(placer, sliceOf(addressOf(placer, whole), 0, 4));
  } else {
    placeType(placer, piece->type, piece->offset, piece->size);
  }
}

/// LLVM packs the parameters into a buffer, at multiples of four bytes.
static void fetch(VaArg *arg) { abiFetchFromSlots(arg, 4, 4, false); }

#define VGPRS                                                                  \
  {BANK("VGPR", "v0", "v1", "v2", "v3", "v4", "v5", "v6", "v7", "v8", "v9",    \
        "v10", "v11", "v12", "v13", "v14", "v15", "v16", "v17", "v18", "v19",  \
        "v20", "v21", "v22", "v23", "v24", "v25", "v26", "v27", "v28", "v29",  \
        "v30", "v31")}

/// The stack register, s32, is reserved: no argument ever gets it.
static const Locator locator = {.begin = beginPlacing,
                                .place = place,
                                .fetch = fetch,
                                .arguments = VGPRS,
                                .results = VGPRS,
                                .stackPointer = "s32"};

static const char *adapt(FirabiTarget *target, const char *features) {
  (void)features;
  return target->system.traits & TRAIT_MESA
             ? "Mesa, where a plain pointer is a private one"
             : NULL;
}

const TargetSpec abiAMDGCN = {
    .layout = {.llvm = "e-m:e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-"
                       "p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-"
                       "p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-"
                       "v96:128-v192:256-v256:256-v512:512-v1024:1024-"
                       "v2048:2048-n32:64-S32-A5-G1-ni:7:8:9",
               .pointerSize = 8,
               .paddingTravels = true,
               .llvmInt128Alignment = 8},
    .classifier = {initBudget, classifyResult, classifyArgument},
    .locator = &locator,
    .adapt = adapt,
    .kernelConvention = {"amdgpu_kernel", 91},
    .toolchain = {.lacksHalting = true}};
