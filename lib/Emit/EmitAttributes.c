#include "EmitAttributes.h"

#include "EmitTypes.h"

#include "llvm-c/Core.h"

#include <string.h>

enum { EXTENSIONS = FIRABI_ATTR_SIGNEXT | FIRABI_ATTR_ZEROEXT };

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

static void addFlags(Place place, unsigned flags) {
  for (unsigned bit = 0; nameOfAttribute(bit); ++bit)
    if (flags & 1U << bit)
      add(place, nameOfAttribute(bit), 0);
}

/// Beside the ABI's own, these tell the optimiser what the ABI guarantees.
static bool addIndirect(Place place, const FirabiValue *value) {
  if (value->passing == FIRABI_PASS_COPY) {
    add(place, "dead_on_return", 0);
    return true;
  }
  LLVMTypeRef type = emitType(contextOf(place), llvmInMemory(value->type));
  if (!type)
    return false;
  attach(place,
         LLVMCreateTypeAttribute(contextOf(place),
                                 kindOf(nameOfPassing(value->passing)), type));
  add(place, "align", value->alignment);
  if (value->passing == FIRABI_PASS_SRET) {
    add(place, "noalias", 0);
    add(place, "writable", 0);
    add(place, "dead_on_unwind", 0);
  }
  return true;
}

bool emitAttributes(LLVMValueRef owner, const FirabiPlan *plan) {
  bool isCall = !LLVMIsAFunction(owner);
  unsigned trusted =
      plan->flags & FIRABI_SIGNATURE_FORTRAN ? ~(unsigned)EXTENSIONS : ~0U;
  (isCall ? LLVMSetInstructionCallConv
          : LLVMSetFunctionCallConv)(owner, firabiPlanGetLLVMConvention(plan));
  if (plan->resultForm != FIRABI_RESULT_VOID)
    addFlags((Place){owner, LLVMAttributeReturnIndex},
             plan->values->pieces->attributes & trusted);
  for (size_t i = 0; i <= (isCall ? plan->numArguments : plan->numNamed); ++i) {
    const FirabiValue *value = &plan->values[i];
    for (uint32_t j = 0; j < value->numPieces && !isReturned(plan, value);
         ++j) {
      const FirabiPiece *piece = &value->pieces[j];
      Place place = {owner, piece->index + 1};
      addFlags(place, piece->attributes & (isCall ? ~0U : trusted));
      if (piece->stackAlignment)
        add(place, "alignstack", piece->stackAlignment);
      if (piece->role == FIRABI_ROLE_ADDRESS && !addIndirect(place, value))
        return false;
    }
  }
  return true;
}

void emitResultExtension(LLVMValueRef function, const FirabiPlan *plan) {
  if (plan->resultForm == FIRABI_RESULT_BARE)
    addFlags((Place){function, LLVMAttributeReturnIndex},
             plan->values->pieces->attributes & EXTENSIONS);
}
