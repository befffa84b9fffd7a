#include "Emitter.h"

#include "EmitTypes.h"

#include <string.h>

bool beginEmitting(Emitter *emitter, LLVMBuilderRef builder,
                   FirabiError *error) {
  LLVMBasicBlockRef block = builder ? LLVMGetInsertBlock(builder) : NULL;
  LLVMValueRef function = block ? LLVMGetBasicBlockParent(block) : NULL;
  if (!function || !LLVMGetGlobalParent(function)) {
    abiFail(error, FIRABI_INVALID,
            "the builder is not in a function of a module");
    return false;
  }
  *emitter =
      (Emitter){builder, LLVMGetTypeContext(LLVMTypeOf(function)), function};
  return true;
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

bool checkOperand(const Emitter *emitter, const FirabiType *type,
                  FirabiOperand operand, bool isForm, FirabiError *error) {
  if (!operand.ref && !isForm)
    return abiFail(error, FIRABI_INVALID, "its operand is NULL");
  if (operand.isAddress)
    return !operand.ref ||
           LLVMGetTypeKind(LLVMTypeOf(operand.ref)) == LLVMPointerTypeKind ||
           failWrongType(LLVMTypeOf(operand.ref), pointerType(emitter), error);
  if (type->summary.hasUnion)
    return abiFail(
        error, FIRABI_INVALID,
        "it holds a union, which no LLVM value can; use its address");
  LLVMTypeRef wanted = firabiLLVMGetType(emitter->context, type, error);
  return wanted && (isForm || LLVMTypeOf(operand.ref) == wanted ||
                    failWrongType(LLVMTypeOf(operand.ref), wanted, error));
}

Address emitTemporary(const Emitter *emitter, uint64_t size,
                      unsigned alignment) {
  LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(emitter->function);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(emitter->context);
  LLVMPositionBuilder(builder, entry, LLVMGetFirstInstruction(entry));
  LLVMValueRef memory = LLVMBuildAlloca(
      builder, LLVMArrayType2(integerType(emitter, 1), size), "");
  LLVMSetAlignment(memory, alignment);
  LLVMDisposeBuilder(builder);
  return (Address){memory, alignment};
}

static LLVMValueRef plainPointer(const Emitter *emitter, LLVMValueRef pointer) {
  return LLVMBuildPointerCast(emitter->builder, pointer, pointerType(emitter),
                              "");
}

Address emitDestination(const Emitter *emitter, const FirabiType *type,
                        FirabiOperand form) {
  if (form.isAddress && form.ref)
    return addressOfOperand(type, form);
  Address memory = emitTemporary(emitter, type->size, type->alignment);
  return (Address){plainPointer(emitter, memory.pointer), memory.alignment};
}

Address emitOffset(const Emitter *emitter, Address address, uint64_t offset) {
  if (!offset)
    return address;
  LLVMValueRef index = LLVMConstInt(integerType(emitter, 8), offset, false);
  return (Address){LLVMBuildInBoundsGEP2(emitter->builder,
                                         integerType(emitter, 1),
                                         address.pointer, &index, 1, ""),
                   (unsigned)minOf(address.alignment, offset & -offset)};
}

void emitCopy(const Emitter *emitter, Address to, Address from, uint64_t size) {
  LLVMTypeRef length = integerType(emitter, size > INT32_MAX ? 8 : 4);
  if (size && to.pointer != from.pointer)
    LLVMBuildMemCpy(emitter->builder, to.pointer, to.alignment, from.pointer,
                    from.alignment, LLVMConstInt(length, size, false));
}

LLVMValueRef emitLoad(const Emitter *emitter, LLVMTypeRef type,
                      Address address) {
  bool isNarrowed = isBit(emitter, type);
  LLVMValueRef load = LLVMBuildLoad2(
      emitter->builder, isNarrowed ? integerType(emitter, 1) : type,
      address.pointer, "");
  LLVMSetAlignment(load, address.alignment);
  return isNarrowed ? LLVMBuildTrunc(emitter->builder, load, type, "") : load;
}

void emitStore(const Emitter *emitter, LLVMValueRef value, Address address) {
  if (isBit(emitter, LLVMTypeOf(value)))
    value = LLVMBuildZExt(emitter->builder, value, integerType(emitter, 1), "");
  LLVMSetAlignment(LLVMBuildStore(emitter->builder, value, address.pointer),
                   address.alignment);
}

void emitSave(const Emitter *emitter, const FirabiType *type,
              FirabiOperand operand, Address to) {
  if (operand.isAddress)
    emitCopy(emitter, to, addressOfOperand(type, operand), type->size);
  else
    emitStore(emitter, operand.ref, to);
}

LLVMValueRef emitDelivery(const Emitter *emitter, const FirabiType *type,
                          Address from, bool isLendable, FirabiOperand form) {
  if (!form.isAddress) {
    LLVMTypeRef own = emitType(emitter->context, type->llvm);
    return own ? emitLoad(emitter, own, from) : NULL;
  }
  if (!form.ref && isLendable && from.alignment >= type->alignment)
    return plainPointer(emitter, from.pointer);
  Address to = emitDestination(emitter, type, form);
  emitCopy(emitter, to, from, type->size);
  return to.pointer;
}

LLVMValueRef emitIntrinsic(const Emitter *emitter, const char *name,
                           LLVMTypeRef second, LLVMValueRef *arguments,
                           unsigned count) {
  LLVMTypeRef types[] = {LLVMTypeOf(arguments[0]), second};
  LLVMValueRef function = LLVMGetIntrinsicDeclaration(
      LLVMGetGlobalParent(emitter->function),
      LLVMLookupIntrinsicID(name, strlen(name)), types, second ? 2 : 1);
  return LLVMBuildCall2(emitter->builder, LLVMGlobalGetValueType(function),
                        function, arguments, count, "");
}
