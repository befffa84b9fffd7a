#include "VaArg.h"

#include "SlotBuilder.h"

Member abiFirstMemberOf(const VaArg *arg) {
  const FirabiValue *value = arg->value;
  for (uint32_t i = 0; i < value->numPieces; ++i)
    if (value->pieces[i].role != FIRABI_ROLE_PADDING &&
        abiNumMembers(&value->pieces[i]))
      return abiMemberOf(&value->pieces[i], 0);
  return (Member){.width = 1};
}

unsigned abiNaturalAlignmentOf(const VaArg *arg) {
  if (arg->isIndirect)
    return 1;
  if (arg->value->passing == FIRABI_PASS_BYVAL)
    return arg->value->alignment;
  uint64_t width = abiFirstMemberOf(arg).width;
  return (unsigned)maxOf(arg->value->pieces->stackAlignment,
                         isPowerOfTwo(width) ? width : 1);
}

void abiFetchFromSlots(VaArg *arg, unsigned slotSize, unsigned alignment,
                       bool isJustified) {
  uint64_t size = sizeOfVaArg(arg);
  bool isShifted =
      isJustified && arg->target->types.layout.bigEndian && size < slotSize;
  arg->stackAlignment = alignment > slotSize ? alignment : 1;
  arg->stackAdvance = alignTo(size, slotSize);
  arg->onStack[0] =
      (VaPart){.size = size, .position = isShifted ? slotSize - size : 0};
  arg->numOnStack = 1;
}

void abiFetchFromRegister(VaArg *arg, unsigned area, unsigned step,
                          Member bytes, unsigned shift) {
  SaveArea *from = &arg->areas[area];
  if (arg->isIndirect)
    bytes = (Member){.size = sizeOfVaArg(arg)};
  if (arg->numSaved == COUNT_OF(arg->saved))
    arg->refusal = "it has too many parts";
  else
    arg->saved[arg->numSaved++] =
        (VaPart){bytes.offset, bytes.size, from->advance * from->scale + shift,
                 (uint8_t)area};
  from->advance += (uint8_t)step;
}

bool abiLocateVaArg(const FirabiTarget *target, FirabiConvention convention,
                    const FirabiType *type, VaArg *arg, FirabiError *error) {
  if (!target)
    return abiFail(error, FIRABI_INVALID, "the target is NULL");
  const FirabiType *types[] = {&target->types.builtins.pointer.type, type};
  FirabiSignature signature = {.arguments = types,
                               .numArguments = 2,
                               .flags = FIRABI_SIGNATURE_VARIADIC,
                               .convention = convention,
                               .numNamed = 1};
  FirabiPlan *plan = firabiPlanCreate(target, &signature, NULL, 0, error);
  // What has no place in a call cannot be found either.
  FirabiPlacement *placement = plan ? firabiPlacementCreate(plan, error) : NULL;
  if (placement) {
    const FirabiValue *value = &plan->values[2];
    *arg = (VaArg){.target = target,
                   .value = value,
                   .isIndirect = value->passing == FIRABI_PASS_COPY ||
                                 value->passing == FIRABI_PASS_ADDRESS};
    if (value->passing != FIRABI_PASS_IGNORED)
      locatorOf(plan)->fetch(arg);
    arg->value = NULL;
  }
  bool isPlaced = placement;
  firabiPlacementDestroy(placement);
  firabiPlanDestroy(plan);
  if (isPlaced && arg->refusal)
    return abiFail(error, FIRABI_UNSUPPORTED,
                   "va_arg cannot read this type on %s: %s",
                   target->types.triple, arg->refusal);
  return isPlaced;
}
