// Moves values and their pieces through memory.
#ifndef FIRABI_MEMORY_H
#define FIRABI_MEMORY_H

#include "Rewriter.h"

/// These touch no byte outside C's form of the value. `address` is aligned as
/// flang aligns its type; `aliasTags`, which may be null, describe it.
void rwLoadPieces(Rewriter *rewriter, const LoweredValue *value,
                  MlirValue address, MlirAttribute aliasTags,
                  MlirValue *pieces);
void rwStorePieces(Rewriter *rewriter, const LoweredValue *value,
                   const MlirValue *pieces, MlirValue address,
                   MlirAttribute aliasTags);

MlirValue rwLoadWhole(Rewriter *rewriter, const LoweredValue *value,
                      MlirValue address);
void rwStoreWhole(Rewriter *rewriter, const LoweredValue *value,
                  MlirValue source, MlirValue address);

/// Copies between two places that do not overlap.
void rwCopy(Rewriter *rewriter, const LoweredValue *value, MlirValue from,
            MlirValue to);

#endif
