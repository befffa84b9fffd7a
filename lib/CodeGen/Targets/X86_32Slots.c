// i386 System V psABI, section 2.2.3; the Intel MCU psABI; Microsoft's x86
// conventions.
#include "X86_32Slots.h"

#include "VaArg.h"

static const Bank fastcallGPRs = BANK("GPR", "ecx", "edx");
static const Bank regcallGPRs = BANK("GPR", "eax", "ecx", "edx", "edi", "esi");
static const Bank regcallX87 = BANK("x87 register", "st0");

static void beginPlacing(Placer *placer) {
  FirabiConvention convention = placer->plan->convention;
  if (placer->target->spec.platform == PLATFORM_MCU) {
    placer->staticChain = NULL;
    placer->banks[FPR].count = 0;
    placer->banks[GPR].count = placer->isResult ? 2 : 3;
  } else if (convention == FIRABI_CC_REGCALL) {
    placer->banks[GPR] = regcallGPRs;
    placer->banks[VR] = regcallX87;
    placer->staticChain = NULL;
  } else if (!placer->isResult) {
    placer->banks[FPR].count = convention == FIRABI_CC_VECTORCALL ? 6 : 3;
    if (convention == FIRABI_CC_FASTCALL ||
        convention == FIRABI_CC_VECTORCALL) {
      placer->banks[GPR] = fastcallGPRs;
      placer->staticChain = "eax";
    } else if (convention == FIRABI_CC_THISCALL) {
      placer->banks[GPR] = fastcallGPRs;
      placer->banks[GPR].count = 1;
    } else {
      placer->banks[GPR].count = placer->plan->regparm;
    }
  }
  if (!placer->isResult && hasVariadicPlan(placer))
    placer->banks[GPR].count = placer->banks[FPR].count = 0;
}

/// vectorcall gives homogeneous aggregates the registers after the last that a
/// plain real or vector takes, wherever in the signature that stands.
static unsigned countPlainXMMs(const FirabiPlan *plan) {
  unsigned count = 0;
  for (uint32_t i = 1; i <= plan->numArguments; ++i)
    for (uint32_t j = 0; j < plan->values[i].numPieces; ++j) {
      LLVMType type = plan->values[i].pieces[j].type;
      count +=
          !type.aggregate &&
          (type.lanes || (isFloatingPoint(type.scalar) && type.bits <= 64));
    }
  return count;
}

static bool tryXMM(Placer *placer, const FirabiPiece *piece, Member member) {
  unsigned index = 0;
  if (placer->plan->convention == FIRABI_CC_VECTORCALL && isBlock(piece) &&
      !placer->isResult)
    index = countPlainXMMs(placer->plan);
  while (index < 8 && placer->used[FPR] >> index & 1)
    ++index;
  if (index >= placer->banks[FPR].count)
    return false;
  inFPR(placer, placer->banks[FPR].names[index], member);
  placer->used[FPR] |= 1U << index;
  return true;
}

/// The MCU has no floating-point registers, and never splits a value.
static void placeOnMCU(Placer *placer, Member member) {
  if (abiRefuseVector(placer, member, false))
    return;
  if (member.width <= 8 &&
      abiHasRegisters(placer, GPR, divideCeil(member.width, 4)))
    abiInWords(placer, member);
  else
    abiOnStack(placer, member, 4, 4);
}

/// To LLVM, a binary128 is four words like an i128.
static void placeWords(Placer *placer, const FirabiPiece *piece,
                       Member member) {
  FirabiConvention convention = placer->plan->convention;
  if (convention == FIRABI_CC_VECTORCALL && isBlock(piece) &&
      isFloatMember(member))
    refuse(placer, "LLVM has no vectorcall rule for binary128 members");
  bool isThis = convention == FIRABI_CC_THISCALL && !placer->isResult;
  // Only MinGW's thiscall gives ecx to the address of a result.
  bool isMinGW = placer->target->spec.platform == PLATFORM_WINDOWS &&
                 !isMicrosoft(&placer->target->system);
  if (isThis && (placer->value != placer->plan->values || isMinGW) &&
      abiTryRegister(placer, GPR, member))
    return;
  bool isWhole = member.width == 16 &&
                 (convention == FIRABI_CC_C || convention == FIRABI_CC_STDCALL);
  if (!isWhole && (placer->isResult || convention == FIRABI_CC_REGCALL ||
                   (piece->attributes & FIRABI_ATTR_INREG)))
    abiInWords(placer, member);
  else
    abiOnStack(placer, member, 4, isWhole ? 16 : 4);
}

static bool wantsXMM(const Placer *placer, const FirabiPiece *piece,
                     Member member) {
  FirabiConvention convention = placer->plan->convention;
  // regcall has no rule for half-precision lanes, so the C convention's
  // applies.
  if (member.lanes && convention == FIRABI_CC_REGCALL &&
      (member.scalar == FIRABI_SCALAR_HALF ||
       member.scalar == FIRABI_SCALAR_BFLOAT))
    return nextRegister(placer, FPR) < 3;
  if (member.lanes)
    return true;
  if (member.scalar == FIRABI_SCALAR_X86_FP80)
    return false;
  if (member.width > 2)
    return convention == FIRABI_CC_VECTORCALL ||
           convention == FIRABI_CC_REGCALL;
  if (placer->isResult)
    return nextRegister(placer, FPR) < 3;
  return convention == FIRABI_CC_VECTORCALL ||
         ((piece->attributes & FIRABI_ATTR_INREG) &&
          nextRegister(placer, FPR) < 3);
}

static void placeMember(Placer *placer, const FirabiPiece *piece,
                        Member member) {
  Platform platform = placer->target->spec.platform;
  if (platform == PLATFORM_MCU) {
    placeOnMCU(placer, member);
    return;
  }
  if (abiRefuseVector(placer, member,
                      member.width == 16 ||
                          (placer->isResult && member.width <= 8)))
    return;
  if (!member.lanes && (!isFloatMember(member) || member.width == 16)) {
    placeWords(placer, piece, member);
    return;
  }
  // LLVM gives it an XMM register, like any other real, and then aborts.
  if (member.scalar == FIRABI_SCALAR_X86_FP80 && !placer->isResult &&
      placer->plan->convention == FIRABI_CC_VECTORCALL)
    refuse(placer, "LLVM has no vectorcall rule for an 80-bit real");
  bool wantsX87 =
      !member.lanes && member.width > 2 &&
      (placer->isResult || placer->plan->convention == FIRABI_CC_REGCALL);
  if (wantsXMM(placer, piece, member)
          ? tryXMM(placer, piece, member)
          : wantsX87 && abiTryRegister(placer, VR, member))
    return;
  bool isAligned = member.lanes &&
                   !(platform == PLATFORM_WINDOWS && hasVariadicPlan(placer));
  abiOnStack(placer, member, 4, isAligned ? 16 : 4);
}

static void place(Placer *placer, const FirabiPiece *piece) {
  if (isByVal(placer))
    abiOnStack(placer, byValMember(placer), 4, placer->value->alignment);
  else
    for (uint64_t i = 0; i < abiNumMembers(piece); ++i)
      placeMember(placer, piece, abiMemberOf(piece, i));
}

static void fetch(VaArg *arg) {
  const FirabiTarget *target = arg->target;
  unsigned alignment = abiNaturalAlignmentOf(arg);
  bool isLoose =
      target->spec.platform == PLATFORM_MCU ||
      (target->spec.platform == PLATFORM_WINDOWS && isVector(arg->value->type));
  if (isVector(arg->value->type) && isMicrosoft(&target->system))
    arg->refusal = "how a vector travels depends on those before it";
  abiFetchFromSlots(arg, 4, alignment == 16 && !isLoose ? 16 : 4, false);
}

const Locator abiX86_32Locator = {
    .begin = beginPlacing,
    .place = place,
    .fetch = fetch,
    .arguments = {BANK("GPR", "eax", "edx", "ecx"),
                  BANK("XMM register", "xmm0", "xmm1", "xmm2", "xmm3", "xmm4",
                       "xmm5", "xmm6", "xmm7")},
    .results = {BANK("GPR", "eax", "edx", "ecx"),
                BANK("XMM register", "xmm0", "xmm1", "xmm2", "xmm3"),
                BANK("x87 register", "st0", "st1")},
    .staticChain = "ecx",
    .stackPointer = "esp",
    .stackStart = 4};
