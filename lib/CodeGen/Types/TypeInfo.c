#include "TypeInfo.h"

FirabiTypeKind firabiTypeGetKind(const FirabiType *type) { return type->kind; }

uint64_t firabiTypeGetSize(const FirabiType *type) { return type->size; }

unsigned firabiTypeGetAlignment(const FirabiType *type) {
  return type->alignment;
}

bool firabiTypeIsSigned(const FirabiType *type) { return type->isSigned; }

bool firabiTypeIsPacked(const FirabiType *type) { return type->packed; }

uint64_t firabiTypeGetLLVMSize(const FirabiType *type) {
  return type->plain.canStandIn ? type->plain.size : UINT64_MAX;
}

uint64_t firabiTypeGetNumMembers(const FirabiType *type) {
  return type->numMembers;
}

const FirabiType *firabiTypeGetMember(const FirabiType *type, uint64_t index) {
  return fieldOf(type, index).type;
}

uint64_t firabiTypeGetMemberOffset(const FirabiType *type, uint64_t index) {
  return fieldOf(type, index).offset;
}

FirabiScalar firabiTypeGetScalar(const FirabiType *type) {
  return (FirabiScalar)type->llvm.scalar;
}
