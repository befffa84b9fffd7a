// NVIDIA's "PTX Writer's Guide to Interoperability", "Parameter Passing".
#include "PlanBuilder.h"
#include "SlotBuilder.h"
#include "VaArg.h"

static void classifyResult(Planner *planner, const FirabiType *type) {
  refuseIfDataIsLost(planner, type);
  passScalar(planner, type, 4);
}

static void classifyArgument(Planner *planner, const FirabiType *type) {
  if (!planner->named)
    refuseIfDataIsLost(planner, type);
  if (!planner->named && isAggregate(type) && !isOmittedField(type))
    abiPassFields(planner, type);
  else if (!planner->named && isAggregate(type))
    passNothing(planner);
  else if (isAggregate(type))
    abiPassIndirect(planner, FIRABI_PASS_BYVAL, type->alignment,
                    "an aggregate is an array of bytes in parameter space");
  else
    passScalar(planner, type, 4);
}

static void place(Placer *placer, const FirabiPiece *piece) {
  Member whole = {
      .offset = piece->offset, .size = piece->size, .width = piece->size};
  if (!abiPlaceInBuffer(placer, piece))
    abiAddSlot(placer, FIRABI_SLOT_POSITION,
               placer->isResult ? "result" : "param",
               placer->isResult ? 0 : piece->index, whole);
}

/// LLVM packs the parameters into a buffer, each as its own type is aligned.
static void fetch(VaArg *arg) {
  const FirabiType *type = arg->value->type;
  if (isAggregate(type))
    arg->refusal = "LLVM lays its fields out one by one";
  abiFetchFromSlots(arg, 1, type->llvmAlignment, false);
}

static const Locator locator = {.place = place, .fetch = fetch};

const TargetSpec abiNVPTX64 = {
    .layout = {.llvm = "e-p6:32:32-i64:64-i128:128-i256:256-v16:16-v32:32-"
                       "n16:32:64",
               .pointerSize = 8},
    .classifier = {NULL, classifyResult, classifyArgument},
    .locator = &locator,
    .kernelConvention = {"ptx_kernel", 71},
    .toolchain = {.rounding = ROUNDING_FIXED, .lacksHalting = true}};
