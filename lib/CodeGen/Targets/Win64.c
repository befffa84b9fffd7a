// Microsoft's "x64 calling convention": "Parameter passing", "Return values".
#include "Win64.h"
#include "PlanBuilder.h"
#include "SlotBuilder.h"
#include "VaArg.h"

static void classify(Planner *planner, const FirabiType *type, bool isResult) {
  bool fitsRegister = isPowerOfTwo(type->size) && type->size <= 8 &&
                      !type->summary.hasFlexibleArray;
  // But for MinGW's, clang leaves it to LLVM to pass a long double by pointer.
  const System *system = &planner->target->system;
  bool isBareX87 =
      type->llvm.bits == 80 &&
      (system->environment == ENV_CYGWIN || system->format == FORMAT_MACHO ||
       planner->target->spec.platform != PLATFORM_WINDOWS);
  if (isVector(type) || isBareX87) {
    passWhole(planner, type);
  } else if (isResult && type->llvm.bits == 128) {
    because(planner, "a 128-bit scalar is returned in a vector register");
    passAs(planner, llvmVector(llvmInteger(8), 2), 0);
  } else if (!fitsRegister) {
    abiPassInMemory(planner, type, isResult,
                    "not of 1, 2, 4 or 8 bytes: by pointer");
    if (!isResult) // The caller's copy must be aligned to 16 bytes.
      planner->value->alignment = (uint16_t)maxOf(type->alignment, 16);
  } else if (isAggregate(type)) {
    because(planner, "of 1, 2, 4 or 8 bytes: as an integer");
    passAs(planner, llvmInteger(type->size), 0);
  } else {
    // The upper bits of a register are undefined, but for a _Bool.
    passScalar(planner, type, type->llvm.bits == 1 ? 4 : 0);
  }
}

static void classifyResult(Planner *planner, const FirabiType *type) {
  classify(planner, type, true);
}

void abiClassifyWin64Argument(Planner *planner, const FirabiType *type) {
  classify(planner, type, false);
}

/// Each of the first four arguments has a GPR, an XMM register and 8 bytes of
/// shadow space, and uses one register of the two.
static void placeInPosition(Placer *placer, Member member) {
  bool inRegisters =
      abiTryRegister(placer, isFloatMember(member) ? FPR : GPR, member);
  if (inRegisters && isFloatMember(member) && hasVariadicPlan(placer))
    abiTryRegister(placer, GPR, member); // "Varargs": a real goes in both.
  if (inRegisters)
    placer->stack += 8;
  else
    abiOnStack(placer, member, 8, 8);
  skipRegisters(placer, GPR, placer->stack / 8);
  skipRegisters(placer, FPR, placer->stack / 8);
}

static void place(Placer *placer, const FirabiPiece *piece) {
  Member member = abiMemberOf(piece, 0);
  bool isInteger = !member.lanes && !isFloatMember(member);
  if (abiRefuseVector(placer, member, member.width <= 16))
    return;
  if (placer->isResult && isInteger)
    abiInWords(placer, member);
  else if (placer->isResult && member.scalar == FIRABI_SCALAR_X86_FP80)
    abiOnStack(placer, member, 16, 16);
  else if (placer->isResult)
    abiTryRegister(placer, FPR, member);
  else if (member.lanes || (!isInteger && member.width > 8))
    placeInPosition(placer, addressOf(placer, member));
  else
    for (uint64_t start = 0; start < member.width; start += 8)
      placeInPosition(placer, sliceOf(member, start, 8));
}

static void fetch(VaArg *arg) {
  arg->isIndirect |= isVector(arg->value->type) || arg->value->type->size > 8;
  abiFetchFromSlots(arg, 8, 8, false);
}

static const Locator locator = {
    .place = place,
    .fetch = fetch,
    .arguments = {BANK("GPR", "rcx", "rdx", "r8", "r9"),
                  BANK("XMM register", "xmm0", "xmm1", "xmm2", "xmm3")},
    .results = {BANK("GPR", "rax", "rdx"), BANK("XMM register", "xmm0")},
    .staticChain = "r10",
    .stackPointer = "rsp",
    .stackStart = 8,
    .minStackSize = 32};

void abiAddWin64(TargetSpec *spec, bool isOwn) {
  static const NamedABI abis[] = {{.name = "", .alias = "ms"}, {0}};
  Classifier classifier = {NULL, classifyResult, abiClassifyWin64Argument};
  spec->otherConvention = isOwn ? FIRABI_CC_SYSV_ABI : FIRABI_CC_MS_ABI;
  spec->otherClassifier = isOwn ? spec->classifier : classifier;
  spec->otherLocator = isOwn ? spec->locator : &locator;
  if (!isOwn)
    return;
  spec->classifier = classifier;
  spec->locator = &locator;
  spec->layout.vaList = NULL;
  spec->platform = PLATFORM_WINDOWS;
  spec->layout.gccArrays = ARRAYS_BY_ADDRESS;
  spec->abis = abis;
  spec->announcesFloats = false;
}
