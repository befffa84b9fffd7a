// Gives the uses of a value that arrived in pieces what they need.
#ifndef FIRABI_JOIN_H
#define FIRABI_JOIN_H

#include "Rewriter.h"

/// Replaces every placeholder, and forgets the arrivals.
void rwJoinArrivals(Rewriter *rewriter);

#endif
