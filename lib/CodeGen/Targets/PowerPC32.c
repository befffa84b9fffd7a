// System V ABI, PowerPC Processor Supplement, "Parameter Passing" and "Return
// Values", as on Linux. Like clang, and unlike GCC, this takes a complex for a
// record.
#include "PlanBuilder.h"
#include "PowerPC.h"

static void beginPlacing(Placer *placer) {
  placer->banks[FPR].count = 8;
  placer->banks[VR].count = 0;
}

/// A byval argument is a pointer to a copy. A 64-bit integer takes a pair of
/// registers that starts at an odd one.
static void place(Placer *placer, const FirabiPiece *piece) {
  Member member = abiMemberOf(piece, 0);
  if (placer->isResult) {
    placePowerPCResult(placer, piece);
  } else if (isFloatMember(member) && member.width >= 4 && member.width <= 8) {
    if (!abiTryRegister(placer, FPR, member))
      abiOnStack(placer, member, 4, (unsigned)member.width);
  } else {
    if (member.width > 4)
      skipRegisters(placer, GPR, alignTo(nextRegister(placer, GPR), 2));
    if (member.width > 4 && !abiHasRegisters(placer, GPR, 1))
      placer->stack = alignTo(placer->stack, 8);
    abiPlaceWordByWord(placer, piece);
  }
}

static const Locator locator = {POWERPC_LOCATOR, .begin = beginPlacing,
                                .place = place, .stackStart = 8};

const TargetSpec abiPPC32 = {
    .layout = {.llvm = "E-m:e-p:32:32-Fn32-i64:64-n32",
               .pointerSize = 4,
               .int128Alignment = 8,
               .bigEndian = true,
               .unsignedChar = true},
    .classifier = {NULL, abiClassifyPlainResult, abiClassifyPlainArgument},
    .locator = &locator};
