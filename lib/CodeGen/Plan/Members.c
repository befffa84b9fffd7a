#include "Members.h"

#include "RecordAsLLVMStruct.h"

static void addStep(Path *path, uint64_t step) {
  if (path->length < MAX_PATH)
    path->steps[path->length] = (uint32_t)step;
  ++path->length;
}

/// The one walk from an aggregate down to a leaf.
static Field descend(const FirabiType *type, uint64_t index, Path *path,
                     bool inLLVM) {
  uint64_t offset = 0;
  while (isAggregate(type)) {
    uint64_t position = 0;
    if (type->element) {
      position = index / type->element->leaves.count;
      index %= type->element->leaves.count;
    } else {
      for (; index >= type->stored[position].type->leaves.count; ++position)
        index -= type->stored[position].type->leaves.count;
    }
    if (path)
      addStep(path, inLLVM ? abiLLVMIndexOf(type, position) : position);
    Field field = storedFieldOf(type, position);
    offset += field.offset;
    type = field.type;
  }
  return (Field){type, offset};
}

static Member memberAt(LLVMType type, uint64_t offset, uint64_t end) {
  uint64_t width = llvmElementSize(type);
  return (Member){.offset = offset,
                  .size = minOf(end - minOf(offset, end), width),
                  .width = width,
                  .scalar = type.scalar,
                  .bits = type.bits,
                  .lanes = type.lanes};
}

Member abiFindMember(const FirabiPiece *piece, uint64_t index, Path *path) {
  LLVMType type = piece->type;
  uint64_t start = index * llvmElementSize(type);
  if (path)
    path->length = 0;
  if (type.aggregate) {
    Field leaf = descend(type.aggregate, index, path, true);
    type = llvmInMemory(leaf.type);
    start = leaf.offset;
  } else if (path && isBlock(piece)) {
    addStep(path, index);
  }
  Member member =
      memberAt(type, piece->offset + start, piece->offset + piece->size);
  member.isAddress = piece->role == FIRABI_ROLE_ADDRESS;
  if (member.isAddress)
    member.size = piece->size;
  return member;
}

Member abiFindLeaf(const FirabiType *type, uint64_t index, Path *path,
                   bool inLLVM) {
  path->length = 0;
  Field leaf = descend(type, index, path, inLLVM);
  return memberAt(llvmInMemory(leaf.type), leaf.offset, type->size);
}
