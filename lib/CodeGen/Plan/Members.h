// The members of a value or of a piece: the scalars and vectors in its LLVM
// type.
#ifndef FIRABI_MEMBERS_H
#define FIRABI_MEMBERS_H

#include "Errors.h"
#include "PlanInfo.h"

typedef struct Member {
  uint64_t offset, size; ///< The bytes of the value that it holds.
  uint64_t width;        ///< Its own size, which may be greater.
  uint16_t bits;
  uint8_t scalar, lanes;
  bool isAddress; ///< It points to those bytes instead.
} Member;

enum { MAX_PATH = 8 };

/// The indices that lead to a member, outermost first. Only the first MAX_PATH
/// are kept, though `length` counts them all.
typedef struct Path {
  unsigned length;
  uint32_t steps[MAX_PATH];
} Path;

/// Whether the piece is an array or a struct, whose members travel as a block.
static inline bool isBlock(const FirabiPiece *piece) {
  return piece->type.shape != FIRABI_SHAPE_ELEMENT;
}

/// Padding that an LLVM struct spells out does not count.
static inline uint64_t abiNumMembers(const FirabiPiece *piece) {
  if (piece->type.aggregate)
    return piece->type.aggregate->leaves.count;
  return isBlock(piece) ? piece->type.count : 1;
}

/// `path`, which may be NULL, gets the indices in the piece's LLVM type.
ABI_SHARED Member abiFindMember(const FirabiPiece *piece, uint64_t index,
                                Path *path);

static inline Member abiMemberOf(const FirabiPiece *piece, uint64_t index) {
  return abiFindMember(piece, index, NULL);
}

/// The leaf at `index` of a value; `path` gets the indices in its LLVM form, or
/// else in its source type.
Member abiFindLeaf(const FirabiType *type, uint64_t index, Path *path,
                   bool inLLVM);

static inline bool isFloatMember(Member member) {
  return !member.lanes && isFloatingPoint(member.scalar);
}

#endif
