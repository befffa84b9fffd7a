#include "Travel.h"

#include "PlanInfo.h"

#include <inttypes.h>
#include <string.h>

enum { EXTENSIONS = FIRABI_ATTR_SIGNEXT | FIRABI_ATTR_ZEROEXT };

Route openRoute(FirabiPlan *plan) {
  return (Route){plan, plan ? firabiPlacementCreate(plan, NULL) : NULL};
}

void closeRoute(Route route) {
  firabiPlacementDestroy(route.placement);
  firabiPlanDestroy(route.plan);
}

const FirabiValue *valueOfRoute(Route route, size_t index) {
  return &route.plan->values[index];
}

/// A real may be in two places for a variadic callee, which reads a named one
/// from the first and an unnamed one from the last.
static const FirabiSlot *slotOfByte(Route route, size_t index, uint64_t byte) {
  const FirabiValue *value = valueOfRoute(route, index);
  const FirabiSlot *found = NULL;
  for (uint32_t i = 0; i < value->numPieces; ++i) {
    const FirabiSlot *slot = NULL;
    for (size_t j = 0;
         (slot = firabiPlacementGetSlot(route.placement, &value->pieces[i], j));
         ++j)
      if (byte - firabiSlotGetOffset(slot) < firabiSlotGetSize(slot) &&
          (!found || index > route.plan->numNamed))
        found = slot;
  }
  return found;
}

static bool isSamePlace(const FirabiTarget *target, const FirabiSlot *a,
                        const FirabiSlot *b) {
  if (!a || !b || firabiSlotGetKind(a) != firabiSlotGetKind(b) ||
      strcmp(firabiSlotGetName(a), firabiSlotGetName(b)) != 0 ||
      firabiSlotHoldsAddress(a) != firabiSlotHoldsAddress(b))
    return false;
  if (firabiSlotGetKind(a) == FIRABI_SLOT_FRAME && !firabiSlotHoldsAddress(a))
    return firabiSlotGetPosition(a) - firabiSlotGetOffset(a) ==
           firabiSlotGetPosition(b) - firabiSlotGetOffset(b);
  return firabiSlotGetPosition(a) == firabiSlotGetPosition(b) &&
         firabiSlotGetOffset(a) == firabiSlotGetOffset(b) &&
         (!firabiTargetIsBigEndian(target) ||
          firabiSlotGetSize(a) == firabiSlotGetSize(b));
}

/// A big-endian target may justify a short record to either end of its
/// register; a virtual machine types its parameters.
static bool hasSameCarrier(const FirabiValue *a, const FirabiValue *b,
                           const FirabiSlot *slot) {
  LLVMType own = a->pieces[a->numPieces - 1].type;
  LLVMType theirs = b->pieces[b->numPieces - 1].type;
  if (firabiSlotGetKind(slot) == FIRABI_SLOT_POSITION)
    return isFloatingPoint(own.scalar) == isFloatingPoint(theirs.scalar) &&
           (a->passing == b->passing);
  return firabiSlotGetKind(slot) != FIRABI_SLOT_REGISTER ||
         firabiSlotHoldsAddress(slot) || !a->type->system->layout.bigEndian ||
         a->type->size > 8 || a->numPieces != 1 || b->numPieces != 1 ||
         llvmSize(own) == llvmSize(theirs);
}

static const char *spellPlace(const Matcher *matcher, const FirabiSlot *slot) {
  if (!slot)
    return "nowhere";
  const char *start = firabiSlotHoldsAddress(slot) ? "through a pointer " : "";
  const char *name = firabiSlotGetName(slot);
  switch (firabiSlotGetKind(slot)) {
  case FIRABI_SLOT_FRAME:
    return formatIn(matcher->task, "%sat %s+%" PRIu64, start, name,
                    firabiSlotGetPosition(slot));
  case FIRABI_SLOT_POSITION:
    return formatIn(matcher->task, "%sin %s %" PRIu64, start, name,
                    firabiSlotGetPosition(slot));
  default:
    return formatIn(matcher->task, "%sin %s", start, name);
  }
}

/// Of two integers of different sizes.
static bool hasSameLowBytes(const Matcher *matcher, Route fortran, Route c,
                            size_t index) {
  const FirabiSlot *slots[2];
  uint64_t positions[2];
  for (size_t i = 0; i < 2; ++i) {
    Route route = i ? c : fortran;
    uint64_t byte = firabiTargetIsBigEndian(matcher->target)
                        ? valueOfRoute(route, index)->type->size - 1
                        : 0;
    if (!(slots[i] = slotOfByte(route, index, byte)))
      return false;
    positions[i] = firabiSlotGetPosition(slots[i]);
    if (firabiSlotGetKind(slots[i]) == FIRABI_SLOT_FRAME)
      positions[i] += byte - firabiSlotGetOffset(slots[i]);
  }
  bool isTyped = firabiSlotGetKind(*slots) == FIRABI_SLOT_POSITION;
  return !strcmp(firabiSlotGetName(slots[0]), firabiSlotGetName(slots[1])) &&
         positions[0] == positions[1] &&
         (!isTyped || (valueOfRoute(fortran, index)->type->size > 4) ==
                          (valueOfRoute(c, index)->type->size > 4));
}

bool travelsInMemory(Route route, size_t index) {
  const FirabiSlot *slot =
      valueOfRoute(route, index)->type ? slotOfByte(route, index, 0) : NULL;
  return slot && firabiSlotHoldsAddress(slot);
}

Verdict matchTravel(const Matcher *matcher, Route fortran, Route c,
                    size_t index) {
  const FirabiValue *own = valueOfRoute(fortran, index);
  const FirabiValue *theirs = valueOfRoute(c, index);
  if (!own->type || !theirs->type)
    return AGREED;
  if (own->type->size != theirs->type->size)
    return isIntegral(own->type) && isIntegral(theirs->type) &&
                   !hasSameLowBytes(matcher, fortran, c, index)
               ? MISTAKE(matcher, CODE_TRAVEL,
                         "has its low bytes in another place for Fortran than "
                         "for C")
               : AGREED;
  uint64_t shared =
      own->type->summary.dataBytes & theirs->type->summary.dataBytes;
  for (uint64_t byte = 0; byte < 64; ++byte) {
    if (!(shared >> byte & 1))
      continue;
    const FirabiSlot *a = slotOfByte(fortran, index, byte);
    const FirabiSlot *b = slotOfByte(c, index, byte);
    if (!isSamePlace(matcher->target, a, b))
      return MISTAKE(matcher, CODE_TRAVEL,
                     "travels %s for Fortran and %s for C",
                     spellPlace(matcher, a), spellPlace(matcher, b));
    if (!hasSameCarrier(own, theirs, a))
      return MISTAKE(matcher, CODE_TRAVEL,
                     "travels %s in another form for Fortran than for C",
                     spellPlace(matcher, a));
  }
  if (isAggregate(own->type) != isAggregate(theirs->type) &&
      own->numPieces == 1 && theirs->numPieces == 1 &&
      ((own->pieces->attributes ^ theirs->pieces->attributes) & EXTENSIONS))
    return MISTAKE(matcher, CODE_TRAVEL,
                   "is extended as an integer on one side, and not as a record "
                   "on the other");
  return AGREED;
}

static bool usesSlotsOf(Route route, size_t first, size_t last,
                        FirabiSlotKind kind) {
  for (size_t i = first; i <= last; ++i)
    for (uint32_t j = 0; j < route.plan->values[i].numPieces; ++j) {
      const FirabiSlot *slot = firabiPlacementGetSlot(
          route.placement, &route.plan->values[i].pieces[j], 0);
      if (slot && firabiSlotGetKind(slot) == kind)
        return true;
    }
  return false;
}

Verdict matchVariadicCall(const Matcher *matcher, Route fortran, Route c) {
  size_t count = c.plan->numArguments;
  const char *fault = NULL;
  if (usesSlotsOf(c, 1, count, FIRABI_SLOT_POSITION))
    fault = "a buffer of unnamed arguments";
  else if (matcher->target->spec.announcesFloats &&
           usesSlotsOf(c, c.plan->numNamed + 1, count,
                       FIRABI_SLOT_FLOAT_REGISTER))
    fault = "word that reals are in registers";
  else if (firabiPlacementGetStackSize(c.placement) >
           firabiPlacementGetStackSize(fortran.placement))
    fault = "more room on the caller's stack";
  return fault ? MISTAKE(matcher, CODE_VARIADIC,
                         "is variadic in C, and needs %s", fault)
               : AGREED;
}

static unsigned extensionOf(const Matcher *matcher, const FirabiType *type,
                            bool isResult) {
  FirabiSignature signature = {
      .result = type, .arguments = &type, .numArguments = 1};
  FirabiPlan *plan =
      firabiPlanCreate(matcher->target, &signature, NULL, 0, NULL);
  unsigned found =
      plan ? plan->values[!isResult].pieces->attributes & EXTENSIONS : 0;
  firabiPlanDestroy(plan);
  return found;
}

/// Where an int is extended, all is, to 64 bits. Elsewhere GCC may leave a
/// result as it is.
bool isExtendedTo(const Matcher *matcher, const FirabiType *sent, uint64_t size,
                  bool isResult) {
  bool fillsRegister = extensionOf(
      matcher, firabiTypeGetC(matcher->types, "int", NULL), isResult);
  return sent->size < size &&
         size <= (fillsRegister ? 8U
                  : isResult    ? 0U
                                : 4U) &&
         extensionOf(matcher, sent, isResult);
}

bool isExtendedOtherwise(const Matcher *matcher, const FirabiType *sent,
                         const FirabiType *received, bool isResult) {
  return isExtendedTo(matcher, sent, sent->size + 1, isResult) &&
         extensionOf(matcher, sent, isResult) !=
             extensionOf(matcher, received, isResult);
}

/// A virtual machine checks types, and a stdcall function pops its arguments.
bool mindsCount(const Matcher *matcher, FirabiConvention convention) {
  return convention != FIRABI_CC_C ||
         !mayBeIgnored(matcher, firabiTypeGetPointer(matcher->types));
}

/// A hidden pointer shifts the arguments, the x87's stack must be popped, and a
/// virtual machine checks types.
bool mayBeIgnored(const Matcher *matcher, const FirabiType *result) {
  Route route = openRoute(firabiPlanCreate(
      matcher->target, &(FirabiSignature){.result = result}, NULL, 0, NULL));
  const FirabiSlot *slot =
      route.placement && route.plan->values->numPieces
          ? firabiPlacementGetSlot(route.placement, route.plan->values->pieces,
                                   0)
          : NULL;
  bool isHarmless = !slot || (!firabiSlotHoldsAddress(slot) &&
                              firabiSlotGetKind(slot) != FIRABI_SLOT_POSITION &&
                              strcmp(firabiSlotGetName(slot), "st0") != 0);
  closeRoute(route);
  return isHarmless;
}
