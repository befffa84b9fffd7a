// WebAssembly's Basic C ABI, "Function arguments and return values".
#include "PlanBuilder.h"
#include "SlotBuilder.h"
#include "VaArg.h"

static bool passEmptyOrSingleton(Planner *planner, const FirabiType *type) {
  const FirabiType *single = singleElementOf(type);
  if (single) {
    because(planner, "a record of one scalar travels as that");
    passWhole(planner, single);
  } else if (isEmpty(type)) {
    passNothing(planner);
  }
  return single || isEmpty(type);
}

static void classifyResult(Planner *planner, const FirabiType *type) {
  if (!passEmptyOrSingleton(planner, type))
    abiClassifyPlainResult(planner, type);
}

static void classifyArgument(Planner *planner, const FirabiType *type) {
  if (!passEmptyOrSingleton(planner, type))
    abiClassifyPlainArgument(planner, type);
}

/// A 128-bit scalar is two i64 parameters, and a function has only one result.
static void place(Placer *placer, const FirabiPiece *piece) {
  Member member = abiMemberOf(piece, 0);
  if (abiPlaceInBuffer(placer, piece) || abiRefuseVector(placer, member, false))
    return;
  for (uint64_t start = 0; start < member.width; start += 8)
    abiAddSlot(placer, FIRABI_SLOT_POSITION,
               placer->isResult ? "result" : "param", placer->position++,
               sliceOf(member, start, 8));
  placer->usesStack |= placer->isResult && placer->position > 1;
}

/// LLVM packs the parameters into a buffer, each as its own type is aligned.
static void fetch(VaArg *arg) {
  const FirabiType *type = arg->value->type;
  arg->isIndirect = arg->value->passing == FIRABI_PASS_BYVAL;
  abiFetchFromSlots(
      arg, 4, arg->isIndirect ? 4 : type->summary.single->llvmAlignment, false);
}

static const Locator locator = {.place = place, .fetch = fetch};

#define DATA_LAYOUT(quad)                                                      \
  "e-m:e-p:32:32-p10:8:8-p20:8:8-i64:64-i128:128-" quad "n32:64-S128-ni:1:10:" \
  "20"

static const char *adapt(FirabiTarget *target, const char *features) {
  (void)features;
  if (target->system.os == OS_LINUX)
    return "Linux on WebAssembly";
  if (target->system.os == OS_EMSCRIPTEN) {
    target->spec.layout.llvm = DATA_LAYOUT("f128:64-");
    target->spec.layout.quadAlignment = 8;
  }
  return NULL;
}

const TargetSpec abiWasm32 = {
    .layout = {.llvm = DATA_LAYOUT(""),
               .rightSince = {[RARE_INT128] = 20},
               .pointerSize = 4,
               .longDouble = FIRABI_SCALAR_FP128,
               .hasCheapUnalignedAccess = true,
               .hasInt128 = true},
    .classifier = {NULL, classifyResult, classifyArgument},
    .locator = &locator,
    .adapt = adapt,
    .rejectsNest = true,
    .toolchain = {.lacksBrainFloat = true,
                  .lacksQuadMath = true,
                  .rounding = ROUNDING_FIXED,
                  .lacksHalting = true,
                  .isUnknownToFlang = true,
                  .lacksCommonSymbols = true,
                  .checksCallTypes = true,
                  .mainName = "__main_argc_argv"}};
