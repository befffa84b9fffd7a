// The leaves of a FIR value, and a value that is built from them.
#ifndef FIRABI_LEAVES_H
#define FIRABI_LEAVES_H

#include "Bits.h"
#include "Lowering.h"

typedef struct Leaves {
  size_t count;
  Operand operands[MAX_MOVED_LEAVES];
  Path paths[MAX_MOVED_LEAVES]; ///< As FIR's coordinates.
} Leaves;

/// Lists the leaves that `moves` has for `value`, with no values.
/// Fails if FIR cannot name one of them.
bool rwFindLeaves(const LoweredValue *value, const Moves *moves,
                  Leaves *leaves);

/// The same for a tuple of two.
void rwFindPairLeaves(MlirType tuple, Leaves *leaves);

/// The steps of `path`, from `from` on, for fir.insert_value or extract_value.
MlirAttribute rwCoordinates(Builder *builder, const Path *path, unsigned from);

/// Builds a FIR value from leaves that have values.
MlirValue rwBuildFromLeaves(Builder *builder, MlirType type,
                            const Leaves *leaves);

#endif
