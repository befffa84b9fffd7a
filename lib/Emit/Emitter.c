#include "Emitter.h"

#include "EmitTypes.h"

#include <string.h>

bool checkModule(LLVMModuleRef module, const FirabiTarget *target,
                 FirabiError *error) {
  const char *triple = LLVMGetTarget(module);
  if (*triple && !abiIsTripleOf(target, triple))
    return abiFail(error, FIRABI_INVALID,
                   "the module is for %.80s, but the target is %.80s", triple,
                   target->llvmTriple);
  LLVMMetadataRef flag = LLVMGetModuleFlag(module, ABI_FLAG, strlen(ABI_FLAG));
  unsigned length = 0;
  const char *abi =
      flag ? LLVMGetMDString(
                 LLVMMetadataAsValue(LLVMGetModuleContext(module), flag),
                 &length)
           : NULL;
  const char *own = target->abi.name;
  return !abi || !target->abi.isBackEndOption ||
         (length == strlen(own) && !strncmp(abi, own, length)) ||
         abiFail(error, FIRABI_INVALID,
                 "the module is for the ABI %.*s, but the target has %s",
                 (int)minOf(length, 40), abi, own);
}

bool beginEmitting(Emitter *emitter, LLVMBuilderRef builder,
                   const FirabiTarget *target, FirabiError *error) {
  if (!checkRelease(error))
    return false;
  LLVMBasicBlockRef block = builder ? LLVMGetInsertBlock(builder) : NULL;
  LLVMValueRef function = block ? LLVMGetBasicBlockParent(block) : NULL;
  if (!function || !LLVMGetGlobalParent(function)) {
    abiFail(error, FIRABI_INVALID,
            "the builder is not in a function of a module");
    return false;
  }
  *emitter =
      (Emitter){builder, LLVMGetTypeContext(LLVMTypeOf(function)), function};
  return !target || checkModule(LLVMGetGlobalParent(function), target, error);
}

LLVMTypeRef typeOfForm(const Emitter *emitter, const FirabiType *type,
                       FirabiOperand form) {
  return isOwnForm(type, form) ? LLVMTypeOf(form.ref)
                               : emitType(emitter->context, type->llvm);
}

Address emitTemporary(const Emitter *emitter, uint64_t size,
                      unsigned alignment) {
  LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(emitter->function);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(emitter->context);
  LLVMPositionBuilder(builder, entry, LLVMGetFirstInstruction(entry));
  LLVMValueRef memory =
      LLVMBuildAlloca(builder, arrayType(integerType(emitter, 1), size), "");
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
    LLVMTypeRef own = typeOfForm(emitter, type, form);
    return own ? emitLoad(emitter, own, from) : NULL;
  }
  if (!form.ref && isLendable && from.alignment >= type->alignment)
    return plainPointer(emitter, from.pointer);
  Address to = emitDestination(emitter, type, form);
  emitCopy(emitter, to, from, type->size);
  return to.pointer;
}

static LLVMValueRef callIntrinsic(const Emitter *emitter, const char *name,
                                  LLVMTypeRef *types, LLVMValueRef *arguments,
                                  unsigned count) {
  unsigned id = LLVMLookupIntrinsicID(name, strlen(name));
  LLVMValueRef function = LLVMGetIntrinsicDeclaration(
      LLVMGetGlobalParent(emitter->function), id, types,
      !LLVMIntrinsicIsOverloaded(id) ? 0
      : types[1]                     ? 2
                                     : 1);
  return LLVMBuildCall2(emitter->builder, LLVMGlobalGetValueType(function),
                        function, arguments, count, "");
}

LLVMValueRef emitIntrinsic(const Emitter *emitter, const char *name,
                           LLVMTypeRef second, LLVMValueRef *arguments,
                           unsigned count) {
  return callIntrinsic(emitter, name,
                       (LLVMTypeRef[]){LLVMTypeOf(*arguments), second},
                       arguments, count);
}

/// Before LLVM 22 a size comes first, in which -1 stands for all.
void emitLifetime(const Emitter *emitter, const char *name,
                  LLVMValueRef memory) {
  unsigned count = LLVM_VERSION_MAJOR < 22 ? 2 : 1;
  LLVMValueRef arguments[] = {LLVMConstAllOnes(integerType(emitter, 8)),
                              memory};
  callIntrinsic(emitter, name, (LLVMTypeRef[]){LLVMTypeOf(memory), NULL},
                arguments + 2 - count, count);
}
