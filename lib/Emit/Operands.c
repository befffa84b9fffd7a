#include "Operands.h"

#include "EmitTypes.h"
#include "RecordAsLLVMStruct.h"

bool firabiLLVMNeedsAddress(const FirabiType *type) {
  return type && (type->summary.hasUnion || type->mustStay || type->decays);
}

int64_t firabiLLVMGetMemberIndex(const FirabiType *type, uint64_t member) {
  if (!type || member >= type->numMembers || isSpelledAsBytes(type))
    return -1;
  if (type->element)
    return (int64_t)member;
  Field own = type->fields[member];
  if (type->isUnion || isBitField(bitsOf(type, member)) ||
      isOmittedField(own.type))
    return -1;
  int64_t index = 0;
  for (LLVMField field = {0}; abiNextLLVMField(type, &field); ++index)
    if (!field.isPadding && field.offset == own.offset &&
        storedFieldOf(type, field.next - 1).type == own.type)
      return index;
  return -1;
}

static bool failWrongType(LLVMTypeRef given, LLVMTypeRef wanted,
                          FirabiError *error) {
  char *names[] = {LLVMPrintTypeToString(given), LLVMPrintTypeToString(wanted)};
  abiFail(error, FIRABI_INVALID, "it has the type %.100s, not %.100s", names[0],
          names[1]);
  LLVMDisposeMessage(names[0]);
  LLVMDisposeMessage(names[1]);
  return false;
}

/// Whether the user's `given` has each field that `type` stores.
static bool isLaidOutAs(const Emitter *emitter, LLVMTypeRef given,
                        const FirabiType *type) {
  LLVMTargetDataRef layout =
      LLVMGetModuleDataLayout(LLVMGetGlobalParent(emitter->function));
  if (isTypeOf(given, llvmInMemory(type)))
    return true;
  if (!isAggregate(type) || isSpelledAsBytes(type) || !LLVMTypeIsSized(given) ||
      LLVMABISizeOfType(layout, given) != type->size)
    return false;
  if (LLVMGetTypeKind(given) == LLVMArrayTypeKind)
    return type->element &&
           isLaidOutAs(emitter, LLVMGetElementType(given), type->element);
  if (LLVMGetTypeKind(given) != LLVMStructTypeKind || isArray(type))
    return false;
  for (uint64_t i = 0; i < numStoredOf(type); ++i) {
    Field field = storedFieldOf(type, i);
    if (!field.type->size || isOmittedField(field.type))
      continue;
    unsigned index = LLVMElementAtOffset(layout, given, field.offset);
    if (LLVMOffsetOfElement(layout, given, index) != field.offset ||
        !isLaidOutAs(emitter, LLVMStructGetTypeAtIndex(given, index),
                     field.type))
      return false;
  }
  return true;
}

bool checkOperand(const Emitter *emitter, const FirabiType *type,
                  FirabiOperand operand, bool isForm, FirabiError *error) {
  if (!operand.ref && !isForm)
    return abiFail(error, FIRABI_INVALID, "its operand is NULL");
  if (operand.isAddress)
    return !operand.ref ||
           LLVMGetTypeKind(LLVMTypeOf(operand.ref)) == LLVMPointerTypeKind ||
           failWrongType(LLVMTypeOf(operand.ref), pointerType(emitter), error);
  if (firabiLLVMNeedsAddress(type))
    return abiFail(error, FIRABI_INVALID, "%s; use its address",
                   type->summary.hasUnion
                       ? "it holds a union, which no LLVM value can"
                   : type->mustStay ? "it must not be copied"
                                    : "a va_list is an array here");
  LLVMTypeRef wanted = firabiLLVMGetType(emitter->context, type, error);
  if (!wanted)
    return false;
  if (isForm && !isOwnForm(type, operand))
    return true;
  LLVMTypeRef given = LLVMTypeOf(operand.ref);
  return given == wanted ||
         (isAggregate(type) && isLaidOutAs(emitter, given, type)) ||
         failWrongType(given, wanted, error);
}

bool checkCopy(const FirabiType *type, FirabiOperand form, FirabiError *error) {
  return !type->mustStay || !form.ref ||
         abiFail(error, FIRABI_INVALID,
                 "it must not be copied, so its form is {NULL, true}");
}

/// C leaves a _Float16 as it is.
bool checkPromoted(const FirabiType *type, FirabiError *error) {
  bool isNarrow =
      isIntegral(type) ? type->size < 4 : isReal(type) && type->size == 4;
  return !isNarrow || abiFail(error, FIRABI_INVALID,
                              "C promotes an unnamed argument of this type to "
                              "an int or a double");
}
