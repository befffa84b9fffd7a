// Keeps track of the values that have arrived in the function being rewritten.
#ifndef FIRABI_ARRIVALS_H
#define FIRABI_ARRIVALS_H

#include "Rewriter.h"

/// Inserts a placeholder. The caller fills in the pieces.
void rwArrive(Rewriter *rewriter, Arrival *arrival);

/// NULL unless `value` is a placeholder.
Arrival *rwArrivalOf(const Rewriter *rewriter, MlirValue value);

void rwForgetArrivals(Rewriter *rewriter);

#endif
