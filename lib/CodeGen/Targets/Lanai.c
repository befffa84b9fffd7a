// Lanai has no published psABI: clang and LLVM's back end define it.
#include "FreeRegisters.h"
#include "SlotBuilder.h"
#include "VaArg.h"

static void initBudget(Planner *planner) { initFreeRegs(planner, 4); }

static void classifyArgument(Planner *planner, const FirabiType *type) {
  if (isEmpty(type)) {
    passNothing(planner);
  } else if (type->summary.hasFlexibleArray) {
    abiPassIndirect(planner, FIRABI_PASS_BYVAL, 4,
                    "it has a flexible array: copied to the stack");
  } else if (takeFreeRegs(planner, type)) {
    passInRegisters(planner);
    if (isAggregate(type))
      passAsRegisterWords(planner, type);
    else
      passWhole(planner, type);
  } else if (isAggregate(type)) {
    because(planner, "too few registers are left: copied to the stack");
    abiPassIndirect(planner, FIRABI_PASS_BYVAL, 4, NULL);
  } else {
    passScalar(planner, type, 4);
  }
}

/// Only inreg parameters get registers; a byval one is a pointer to a copy.
static void place(Placer *placer, const FirabiPiece *piece) {
  Member member = abiMemberOf(piece, 0);
  if (placer->isResult ||
      ((piece->attributes & FIRABI_ATTR_INREG) && !hasVariadicPlan(placer)))
    abiPlaceWordByWord(placer, piece);
  else if (!abiRefuseVector(placer, member, false))
    abiOnStack(placer, member, 4, 4);
}

static void fetch(VaArg *arg) {
  if (isAggregate(arg->value->type))
    arg->refusal = "how a record travels depends on the arguments before it";
  abiFetchFromSlots(arg, 4, 4, true);
}

static const Locator locator = {
    .place = place,
    .fetch = fetch,
    .arguments = {BANK("register", "r6", "r7", "r18", "r19")},
    .results = {BANK("register", "rv", "r9")},
    .stackPointer = "sp",
    .stackStart = 4};

const TargetSpec abiLanai = {
    .layout = {.llvm = "E-m:e-p:32:32-i64:64-a:0:32-n32-S64",
               .pointerSize = 4,
               .int128Alignment = 8,
               .bigEndian = true},
    .classRule = CLASS_RESULT_FREE,
    .classifier = {initBudget, abiClassifyPlainResult, classifyArgument},
    .locator = &locator,
    .maxRegparm = 4,
    .toolchain = {.rounding = ROUNDING_FIXED,
                  .lacksHalting = true,
                  .isUnknownToFlang = true}};
