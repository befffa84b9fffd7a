#include "TypeInfo.h"

FirabiTypeKind firabiTypeGetKind(const FirabiType *type) { return type->kind; }

uint64_t firabiTypeGetSize(const FirabiType *type) { return type->size; }

unsigned firabiTypeGetAlignment(const FirabiType *type) {
  return type->alignment;
}

bool firabiTypeIsSigned(const FirabiType *type) { return type->isSigned; }

bool firabiTypeIsPacked(const FirabiType *type) { return type->packed; }

bool firabiTypeIsUnion(const FirabiType *type) { return type->isUnion; }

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

unsigned firabiTypeGetMemberFlags(const FirabiType *type, uint64_t index) {
  return bitsOf(type, index).flags;
}

uint64_t firabiTypeGetMemberBitOffset(const FirabiType *type, uint64_t index) {
  return 8 * fieldOf(type, index).offset + bitsOf(type, index).start;
}

uint64_t firabiTypeGetMemberBitWidth(const FirabiType *type, uint64_t index) {
  FieldBits bits = bitsOf(type, index);
  return isBitField(bits) ? bits.width : 8 * fieldOf(type, index).type->size;
}

FirabiScalar firabiTypeGetScalar(const FirabiType *type) {
  return (FirabiScalar)type->llvm.scalar;
}
