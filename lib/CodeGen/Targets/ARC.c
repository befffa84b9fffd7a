// ARCv2 System V ABI Supplement, "Argument Passing" and "Return Values".
#include "FreeRegisters.h"
#include "SlotBuilder.h"
#include "VaArg.h"

static void initBudget(Planner *planner) { initFreeRegs(planner, 8); }

static void classifyResult(Planner *planner, const FirabiType *type) {
  if (isComplex(type)) {
    // clang charges the result's registers to the arguments.
    spend(&planner->budget.integers, sizeInRegs(type));
    because(planner, "a complex is returned in registers");
    passInRegisters(planner);
    passWhole(planner, type);
  } else if (sizeInRegs(type) > 4) {
    spend(&planner->budget.integers, 1);
    passInRegisters(planner);
    abiPassInMemory(planner, type, true, "larger than 16 bytes: in memory");
  } else {
    abiClassifyPlainResult(planner, type);
  }
}

static void classifyArgument(Planner *planner, const FirabiType *type) {
  uint64_t needed = sizeInRegs(type);
  unsigned *freeRegs = &planner->budget.integers;
  bool fits = needed <= *freeRegs;
  if (type->summary.hasFlexibleArray) {
    abiPassIndirect(planner, FIRABI_PASS_BYVAL, 4,
                    "it has a flexible array: copied to the stack");
    return;
  }
  if (isEmpty(type)) {
    passNothing(planner);
    return;
  }
  if (isAggregate(type))
    becauseOfBudget(planner, ANY_REGISTERS, needed, *freeRegs, "word by word");
  if (fits) {
    passInRegisters(planner);
    // clang leaves extended integers out of its count.
    spend(freeRegs, isIntegral(type) && type->size < 4 ? 0 : needed);
  }
  if (!isAggregate(type)) {
    passScalar(planner, type, 4);
  } else if (fits || needed > FIRABI_MAX_PIECES) {
    passAsRegisterWords(planner, type);
  } else {
    LLVMType words = llvmArray(llvmInteger(4), needed);
    words.shape = FIRABI_SHAPE_STRUCT;
    passAs(planner, words, 0);
  }
}

static void fetch(VaArg *arg) { abiFetchFromSlots(arg, 4, 4, false); }

static const Locator locator = {
    .place = abiPlaceWordByWord,
    .fetch = fetch,
    .arguments = {BANK("register", "r0", "r1", "r2", "r3", "r4", "r5", "r6",
                       "r7")},
    .results = {BANK("register", "r0", "r1", "r2", "r3")},
    .stackPointer = "sp"};

const TargetSpec abiARC = {
    .layout = {.llvm = "e-m:e-p:32:32-i1:8:32-i8:8:32-i16:16:32-i32:32:32-"
                       "f32:32:32-i64:32-f64:32-a:0:32-n32",
               .pointerSize = 4,
               .int64Alignment = 4,
               .int128Alignment = 4,
               .doubleAlignment = 4,
               .unnamedBitsAlign = true},
    .classRule = CLASS_RESULT_FREE,
    .classifier = {initBudget, classifyResult, classifyArgument},
    .locator = &locator,
    .toolchain = {.rounding = ROUNDING_FIXED,
                  .lacksHalting = true,
                  .isUnknownToFlang = true,
                  .readsAs = "riscv32-linux-gnu"}};
