#include "EmitAttributes.h"

#include "EmitTypes.h"
#include "Members.h"
#include "Promises.h"

#include "llvm-c/Core.h"

#include <stdlib.h>
#include <string.h>

/// A parameter, or the result, of a function or a call.
typedef struct Place {
  LLVMValueRef owner;
  LLVMAttributeIndex index;
} Place;

static LLVMContextRef contextOf(Place place) {
  return LLVMGetTypeContext(LLVMTypeOf(place.owner));
}

static unsigned kindOf(const char *name) {
  return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

static void attach(Place place, LLVMAttributeRef attribute) {
  (LLVMIsAFunction(place.owner)
       ? LLVMAddAttributeAtIndex
       : LLVMAddCallSiteAttribute)(place.owner, place.index, attribute);
}

/// What an earlier LLVM has no name for only helps the optimiser.
static void add(Place place, const char *name, uint64_t number) {
  if (kindOf(name))
    attach(place,
           LLVMCreateEnumAttribute(contextOf(place), kindOf(name), number));
}

static void addPromises(Place place, unsigned promises) {
  for (unsigned bit = 0; nameOfPromise(bit); ++bit)
    if (promises & 1U << bit)
      add(place, nameOfPromise(bit), 0);
}

static void addToResult(LLVMValueRef owner, const FirabiPlan *plan,
                        Party party) {
  if (plan->resultForm != FIRABI_RESULT_VOID)
    addPromises((Place){owner, LLVMAttributeReturnIndex},
                promisesOf(plan, plan->values, plan->values->pieces, party));
}

static bool addIndirect(Place place, const FirabiValue *value) {
  if (!namesItsType(value))
    return true;
  LLVMTypeRef type = emitType(contextOf(place), llvmInMemory(value->type));
  if (!type)
    return false;
  attach(place,
         LLVMCreateTypeAttribute(contextOf(place),
                                 kindOf(nameOfPassing(value->passing)), type));
  add(place, "align", value->alignment);
  return true;
}

bool emitAttributes(LLVMValueRef owner, const FirabiPlan *plan) {
  bool isCall = !LLVMIsAFunction(owner);
  (isCall ? LLVMSetInstructionCallConv
          : LLVMSetFunctionCallConv)(owner, firabiPlanGetLLVMConvention(plan));
  // A function may or may not get a body, so it starts by trusting neither its
  // arguments nor its result.
  addToResult(owner, plan, PARTY_CALLER);
  for (size_t i = 0; i <= (isCall ? plan->numArguments : plan->numNamed); ++i) {
    const FirabiValue *value = &plan->values[i];
    for (uint32_t j = 0; j < value->numPieces && !isReturned(plan, value);
         ++j) {
      const FirabiPiece *piece = &value->pieces[j];
      Place place = {owner, piece->index + 1};
      addPromises(place, promisesOf(plan, value, piece,
                                    isCall ? PARTY_CALLER : PARTY_CALLEE));
      if (piece->stackAlignment)
        add(place, "alignstack", piece->stackAlignment);
      if (piece->role == FIRABI_ROLE_ADDRESS && !addIndirect(place, value))
        return false;
    }
  }
  return true;
}

void emitResultExtension(LLVMValueRef function, const FirabiPlan *plan) {
  addToResult(function, plan, PARTY_CALLEE);
}

static LLVMAttributeRef find(Place place, const char *name) {
  return kindOf(name) ? LLVMGetEnumAttributeAtIndex(place.owner, place.index,
                                                    kindOf(name))
                      : NULL;
}

/// The user may add those that only describe memory. An extension that only one
/// side trusts is there or not, as the function has been defined or not.
static bool hasPromises(Place place, const FirabiPlan *plan,
                        const FirabiValue *value, const FirabiPiece *piece) {
  unsigned least = promisesOf(plan, value, piece, PARTY_CALLER) &
                   promisesOf(plan, value, piece, PARTY_CALLEE);
  unsigned most = least | piece->attributes | PROMISE_NOALIAS |
                  PROMISE_WRITABLE | PROMISE_DEAD_ON_UNWIND;
  for (unsigned bit = 0; nameOfPromise(bit); ++bit)
    if (find(place, nameOfPromise(bit))
            ? !(most >> bit & 1)
            : (least & piece->attributes) >> bit & 1 &&
                  kindOf(nameOfPromise(bit)))
      return false;
  return true;
}

static uint64_t numberOf(Place place, const char *name) {
  return find(place, name) ? LLVMGetEnumAttributeValue(find(place, name)) : 0;
}

static bool hasMemoryOf(Place place, const FirabiValue *value) {
  for (unsigned passing = FIRABI_PASS_BYVAL; passing <= FIRABI_PASS_SRET;
       ++passing) {
    LLVMAttributeRef own = find(place, nameOfPassing(passing));
    if (!own != (passing != value->passing) ||
        (own && (!isTypeOf(LLVMGetTypeAttributeValue(own),
                           llvmInMemory(value->type)) ||
                 numberOf(place, "align") != value->alignment)))
      return false;
  }
  return true;
}

bool followsPlan(LLVMValueRef function, LLVMTypeRef type,
                 const FirabiPlan *plan) {
  if (LLVMGlobalGetValueType(function) != type ||
      LLVMGetFunctionCallConv(function) != firabiPlanGetLLVMConvention(plan))
    return false;
  for (const FirabiValue *value = plan->values;
       value <= plan->values + plan->numNamed; ++value)
    for (uint32_t i = 0; i < value->numPieces; ++i) {
      const FirabiPiece *piece = &value->pieces[i];
      bool isResult = isReturned(plan, value);
      Place place = {function,
                     isResult ? LLVMAttributeReturnIndex : piece->index + 1};
      if ((!(isResult && i) && !hasPromises(place, plan, value, piece)) ||
          (!isResult &&
           (numberOf(place, "alignstack") != piece->stackAlignment ||
            !hasMemoryOf(place, value))))
        return false;
    }
  return true;
}

static bool needsVectorUnit(const FirabiPlan *plan) {
  if (plan->convention == FIRABI_CC_VECTORCALL ||
      plan->convention == FIRABI_CC_REGCALL)
    return true;
  for (size_t i = 0; i <= plan->numArguments; ++i)
    for (uint32_t j = 0; j < plan->values[i].numPieces; ++j) {
      const FirabiPiece *piece = &plan->values[i].pieces[j];
      for (uint64_t k = 0; k < minOf(abiNumMembers(piece), MAX_LEAVES); ++k) {
        Member member = abiMemberOf(piece, k);
        if (member.lanes || member.scalar == FIRABI_SCALAR_HALF ||
            member.scalar == FIRABI_SCALAR_BFLOAT ||
            member.scalar == FIRABI_SCALAR_FP128)
          return true;
      }
    }
  return false;
}

static char *append(char *end, const char *start, const char *features,
                    size_t length) {
  if (length && end != start)
    *end++ = ',';
  return (char *)memcpy(end, features, length) + length;
}

/// The attribute replaces the machine's features, so it is set only if it must
/// be. Later features override earlier ones, and the user's come last.
bool emitFeatures(LLVMValueRef function, const FirabiPlan *plan) {
  static const char key[] = "target-features";
  const FirabiTarget *target = plan->target;
  const char *vectors = target->spec.vectorFeatures;
  vectors = vectors && needsVectorUnit(plan) ? vectors : "";
  LLVMAttributeRef old = LLVMGetStringAttributeAtIndex(
      function, (LLVMAttributeIndex)LLVMAttributeFunctionIndex, key,
      sizeof key - 1);
  unsigned length = (unsigned)strlen(target->features);
  const char *own =
      old ? LLVMGetStringAttributeValue(old, &length) : target->features;
  const char *usual = old || !length ? NULL : target->spec.systemFeatures;
  usual = usual ? usual : "";
  if (!*vectors ? old || !length
                : old && memmem(own, length, vectors, strlen(vectors)))
    return true;
  char *all = calloc(strlen(vectors) + strlen(usual) + length + 3, 1);
  if (!all)
    return false;
  char *end = append(all, all, vectors, strlen(vectors));
  append(append(end, all, usual, strlen(usual)), all, own, length);
  LLVMAddTargetDependentFunctionAttr(function, key, all);
  free(all);
  return true;
}
