// Spells the core's moves as shifts and casts.
#ifndef FIRABI_BITS_H
#define FIRABI_BITS_H

#include "Builder.h"
#include "Moves.h"

/// What a member holds.
typedef struct Operand {
  MlirType type;
  uint64_t width;  ///< In bytes.
  MlirValue value; ///< Null if it is a constant, or undefined.
  bool isConstant;
  uint64_t bits;
} Operand;

/// Between a member and an integer of its width.
MlirValue rwToBits(Builder *builder, const Operand *operand);
MlirValue rwFromBits(Builder *builder, MlirValue bits, MlirType type);

/// The moves that fill one member on the side `to`.
typedef struct Filling {
  const Move *moves;
  size_t count;
  Side to;
  const Operand *sources; ///< All members of the other side.
} Filling;

static inline Filling fillingOf(const Moves *moves, Side to, size_t index,
                                const Operand *sources) {
  const MovedMember *member = &moves->members[to][index];
  return (Filling){moves->moves + member->firstMove, member->numMoves, to,
                   sources};
}

/// Makes `wanted`. Constants are combined at once: the result is then null, and
/// `wanted` is made a constant.
MlirValue rwFoldMoves(Builder *builder, Filling filling, Operand *wanted);
/// The same, but always a value.
MlirValue rwSpellMoves(Builder *builder, Filling filling, Operand *wanted);

#endif
