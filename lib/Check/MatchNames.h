// Finds what C says of each Fortran symbol, and reports where they differ.
#ifndef FIRABI_MATCHNAMES_H
#define FIRABI_MATCHNAMES_H

#include "Search.h"

/// `matcher` is that of the unit.
void matchSymbols(Search *search, const Matcher *matcher, Headers *headers);

/// Once every unit has been read.
void reportUndeclared(Search *search);

#endif
