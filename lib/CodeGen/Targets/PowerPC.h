// What the PowerPC conventions share.
#ifndef FIRABI_CODEGEN_TARGETS_POWERPC_H
#define FIRABI_CODEGEN_TARGETS_POWERPC_H

#include "Features.h"
#include "SlotBuilder.h"
#include "VaArg.h"

#define POWERPC_BANKS                                                          \
  {BANK("GPR", "r3", "r4", "r5", "r6", "r7", "r8", "r9", "r10"),               \
   BANK("FPR", "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10",    \
        "f11", "f12", "f13"),                                                  \
   BANK("vector register", "v2", "v3", "v4", "v5", "v6", "v7", "v8", "v9",     \
        "v10", "v11", "v12", "v13")}

#define POWERPC_LOCATOR                                                        \
  .arguments = POWERPC_BANKS, .results = POWERPC_BANKS, .staticChain = "r11",  \
  .stackPointer = "r1"

static inline bool isDoubleDouble(unsigned scalar) {
  return scalar == FIRABI_SCALAR_PPC_FP128;
}

/// The BSDs and musl did without IBM's pair of doubles.
static inline uint8_t powerPCLongDouble(const System *system) {
  OS os = system->os;
  return os == OS_FREEBSD || os == OS_OPENBSD ||
                 system->environment == ENV_MUSL ||
                 system->environment == ENV_OHOS
             ? FIRABI_SCALAR_DOUBLE
             : FIRABI_SCALAR_PPC_FP128;
}

/// Only the little-endian ABI takes VSX for granted.
static inline void noteMissingVSX(TargetSpec *spec, const char *features) {
  if (!spec->layout.bigEndian ||
      abiImpliedState(features, "vsx power8-vector power9-vector", "vsx") ==
          FEATURE_ON)
    return;
  spec->missingVectorFeature = "+vsx";
  spec->missingLaneBits = 64;
}

/// Either double of such a pair.
static inline Member halfOf(Member pair, unsigned index) {
  pair.scalar = FIRABI_SCALAR_DOUBLE;
  return sliceOf(pair, index ? 8 : 0, 8);
}

/// Results have registers of each kind to themselves, and no save area.
static inline void placePowerPCResult(Placer *placer,
                                      const FirabiPiece *piece) {
  for (uint64_t i = 0; i < abiNumMembers(piece); ++i) {
    Member member = abiMemberOf(piece, i);
    bool hasVectors = placer->target->spec.vectorRegisterSize;
    if (abiRefuseVector(placer, member, hasVectors && member.width == 16))
      return;
    if (isDoubleDouble(member.scalar))
      for (unsigned half = 0; half < 2; ++half)
        abiTryRegister(placer, FPR, halfOf(member, half));
    else if (member.lanes || (isFloatMember(member) && member.width == 16 &&
                              placer->target->abi.elfV2))
      abiTryRegister(placer, VR, member);
    else if (isFloatMember(member) && member.width >= 4 && member.width <= 8)
      abiTryRegister(placer, FPR, member);
    else
      abiInWords(placer, member);
  }
}

/// Puts a member at `offset` in the parameter save area, whose first eight
/// words travel in GPRs instead.
static inline void placeInSaveArea(Placer *placer, uint64_t offset,
                                   Member member) {
  unsigned word = placer->target->types.layout.pointerSize;
  uint64_t start = 0;
  for (; start < member.width && (offset + start) / word < 8; start += word)
    inGPR(placer, placer->banks[GPR].names[(offset + start) / word],
          sliceOf(member, start, word));
  if (start >= member.width)
    return;
  skipRegisters(placer, GPR, 8);
  abiHasRegisters(placer, GPR, 1);
  abiAtOffset(placer, offset + start, sliceOf(member, start, member.width));
}

/// Each part of a complex has slots of its own.
static inline void fetchFromSaveArea(VaArg *arg, unsigned slotSize,
                                     unsigned alignment, bool isJustified) {
  const FirabiType *type = arg->value->type;
  abiFetchFromSlots(arg, slotSize, alignment, isJustified);
  if (!isComplex(type) || type->element->size >= slotSize)
    return;
  uint64_t size = type->element->size;
  uint64_t shift =
      isJustified && type->system->layout.bigEndian ? slotSize - size : 0;
  arg->onStack[0] = (VaPart){.size = size, .position = shift};
  arg->onStack[1] =
      (VaPart){.offset = size, .size = size, .position = slotSize + shift};
  arg->numOnStack = 2;
  arg->stackAdvance = UINT64_C(2) * slotSize;
}

#endif
