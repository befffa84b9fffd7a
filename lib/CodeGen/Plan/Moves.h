// Which bytes of which member of a value go where in its pieces. This is all
// the arithmetic of marshalling; a user of it only spells each move in its IR.
#ifndef FIRABI_MOVES_H
#define FIRABI_MOVES_H

#include "Members.h"

typedef enum Side { IN_VALUE, IN_PIECES } Side;

static inline Side otherSide(Side side) {
  return side == IN_VALUE ? IN_PIECES : IN_VALUE;
}

/// Bytes that a member of the value and a member of a piece share. They reach
/// an end of one member or the other on each side, so shifting and truncating
/// moves them with no mask.
typedef struct Move {
  uint8_t member[2]; ///< By side: which one.
  uint8_t shift[2];  ///< By side: how many bytes lie below them, as a number.
  uint8_t size;
  /// On the way into the pieces, the value's member is frozen first: if it is
  /// poison, it must not spoil the others that share its carrier.
  bool freezes;
} Move;

typedef struct MovedMember {
  Member member;
  Path path;
  uint8_t firstMove, numMoves;
  /// In the pieces only. A vector that carries scalars is listed lane by lane:
  /// `numLanes` is then not 0.
  uint8_t piece, lane, numLanes;
} MovedMember;

/// A larger value goes through memory, as it would in any case. Its pieces
/// reach less than 16 bytes past its end, and one more member may be padding.
enum {
  MAX_MOVED_LEAVES = 64,
  MAX_MOVED_SIZE = 128,
  MAX_MOVED_MEMBERS = MAX_MOVED_SIZE + 17
};

typedef struct Moves {
  size_t numMembers[2]; ///< By side.
  MovedMember members[2][MAX_MOVED_MEMBERS];
  Move moves[MAX_MOVED_LEAVES + MAX_MOVED_MEMBERS];
} Moves;

/// For a direct value. Fails if it must go through memory: it is too large, is
/// nested too deeply, or cannot be frozen. With `inLLVM`, the paths in the
/// value are those in its LLVM form.
ABI_SHARED bool abiListMoves(const FirabiValue *value, bool inLLVM,
                             Moves *moves);

/// Between a member of a piece, and just those of its bytes that the value has.
ABI_SHARED Move abiMoveOfShortMember(const FirabiValue *value, Member member);

#endif
