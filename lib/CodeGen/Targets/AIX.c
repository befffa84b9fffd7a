// AIX's "Subroutine linkage convention", in 32 and 64 bits.
#include "AIX.h"
#include "PlanBuilder.h"
#include "PowerPC.h"
#include "VaArg.h"

static void classify(Planner *planner, const FirabiType *type, bool isResult) {
  unsigned wordSize = planner->target->types.layout.pointerSize;
  if (isComplex(type)) {
    because(planner, "a complex travels as two reals");
    abiPassLeaves(planner, type);
  } else if (!isAggregate(type)) {
    passScalar(planner, type, wordSize);
  } else if (isResult) {
    abiPassInMemory(planner, type, true, "records are returned in memory");
  } else {
    abiPassIndirect(planner, FIRABI_PASS_BYVAL,
                    type->summary.hasVector128 ? 16 : wordSize,
                    "as in memory: in GPRs, then in the parameter area");
  }
}

static void classifyResult(Planner *planner, const FirabiType *type) {
  classify(planner, type, true);
}

static void classifyArgument(Planner *planner, const FirabiType *type) {
  classify(planner, type, false);
}

static void beginPlacing(Placer *placer) {
  uint64_t word = placer->target->types.layout.pointerSize;
  placer->stackStart = 6 * word;
  placer->minStackSize = 8 * word;
}

static void place(Placer *placer, const FirabiPiece *piece) {
  if (placer->isResult) {
    placePowerPCResult(placer, piece);
    return;
  }
  unsigned word = placer->target->types.layout.pointerSize;
  Member member = isByVal(placer) ? byValMember(placer) : abiMemberOf(piece, 0);
  if (abiRefuseVector(placer, member, member.width == 16))
    return;
  // Only a vector in a register takes no room in the parameter area.
  if (member.lanes && !hasVariadicPlan(placer) &&
      abiTryRegister(placer, VR, member))
    return;
  if (member.lanes || (isByVal(placer) && member.width))
    placer->stack = alignTo(placer->stackStart + placer->stack,
                            member.lanes ? 16 : placer->value->alignment) -
                    placer->stackStart;
  uint64_t offset = placer->stack;
  if (isByVal(placer) && placer->value->alignment == 16)
    member.width = alignTo(member.width, 16);
  placer->stack += alignTo(member.width, word);
  bool wantsFPR =
      isFloatMember(member) && member.width >= 4 && member.width <= 8;
  // Records and reals are left-justified in their words; integers are extended.
  if (member.width < word && !isByVal(placer) && !wantsFPR)
    offset += word - member.width;
  bool placed = wantsFPR ? abiTryRegister(placer, FPR, member)
                         : member.lanes && placer->named &&
                               abiTryRegister(placer, VR, member);
  if (!placed || (wantsFPR && hasVariadicPlan(placer)))
    placeInSaveArea(placer, offset, member);
  skipRegisters(placer, GPR, placer->stack / (word == 8 ? 8 : 4));
}

static void fetch(VaArg *arg) {
  const FirabiType *type = arg->value->type;
  unsigned word = arg->target->types.layout.pointerSize;
  bool isAligned = isVector(type) || arg->value->alignment == 16;
  fetchFromSaveArea(arg, word, isAligned ? 16 : word, !isAggregate(type));
}

static const Locator locator = {POWERPC_LOCATOR, .begin = beginPlacing,
                                .fetch = fetch, .place = place};

void abiUseAIX(TargetSpec *spec) {
  bool is64Bit = spec->layout.pointerSize == 8;
  spec->classifier = (Classifier){NULL, classifyResult, classifyArgument};
  spec->locator = &locator;
  spec->abis = NULL;
  spec->classRule = CLASS_USUAL;
  spec->toolchain.hasTrampolines = true;
  spec->announcesFloats = false;
  spec->vectorFeatures = "+altivec";
  spec->vectorRegisterSize = 16;
  Layout *layout = &spec->layout;
  layout->llvm = is64Bit ? "E-m:a-Fi64-i64:64-i128:128-n32:64-f64:32:64-S128-"
                           "v256:256:256-v512:512:512"
                         : "E-m:a-p:32:32-Fi32-i64:64-n32-f64:32:64";
  layout->doubleAlignment = 4;
  layout->recordRules = RULES_AIX;
  layout->unnamedBitsAlign = true;
  layout->longDouble = FIRABI_SCALAR_DOUBLE;
  layout->wcharSize = is64Bit ? 4 : 2;
  layout->unsignedWChar = true;
}
