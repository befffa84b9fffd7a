// Builds pieces from leaves in registers, and takes them apart.
#ifndef FIRABI_PIECES_H
#define FIRABI_PIECES_H

#include "Leaves.h"
#include "Lowering.h"

void rwGatherPieces(Builder *builder, const LoweredValue *value,
                    const Moves *moves, const Leaves *leaves,
                    MlirValue *pieces);

/// Gives each leaf its value.
void rwScatterPieces(Builder *builder, const Moves *moves,
                     const MlirValue *pieces, Leaves *leaves);

#endif
