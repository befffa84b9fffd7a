// Turns a value into the pieces or the memory in which it leaves.
#ifndef FIRABI_SPLIT_H
#define FIRABI_SPLIT_H

#include "Temporaries.h"

/// Fills in one value for each piece of a pair, or of a value passed in pieces.
void rwSplit(Rewriter *rewriter, Frame *frame, const LoweredValue *value,
             MlirValue source, MlirValue *pieces);

/// Where `source` can still be read when `user` runs; or null.
MlirValue rwAddressOfValue(Rewriter *rewriter, MlirValue source,
                           MlirOperation user);

/// Stores `source`, which may also lie at `home`, at an `address` that nothing
/// else refers to.
void rwSpill(Rewriter *rewriter, const LoweredValue *value, MlirValue source,
             MlirValue home, MlirValue address);

#endif
