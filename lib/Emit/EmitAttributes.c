#include "EmitAttributes.h"

#include "EmitTypes.h"
#include "Promises.h"

#include "llvm-c/Core.h"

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

static void add(Place place, const char *name, uint64_t number) {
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
  if (value->passing == FIRABI_PASS_COPY)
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
