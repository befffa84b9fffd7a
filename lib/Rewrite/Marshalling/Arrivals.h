// Keeps track of the values that have arrived in the function being rewritten.
#ifndef FIRABI_ARRIVALS_H
#define FIRABI_ARRIVALS_H

#include "Rewriter.h"

/// Inserts a placeholder. The caller fills in the pieces.
void rwArrive(Rewriter *rewriter, Arrival *arrival);

/// NULL unless `value` is a placeholder.
Arrival *rwArrivalOf(const Rewriter *rewriter, MlirValue value);

/// Of a string or a character procedure. Under BIND(C), which passes no length,
/// a dummy has length 1.
MlirValue rwLengthOf(Builder *builder, const Arrival *arrival);

void rwForgetArrivals(Rewriter *rewriter);

#endif
