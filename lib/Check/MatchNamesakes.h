// Compares Fortran's types and constants with those that have their names in C.
// Nothing links these, so all that differs is a warning.
#ifndef FIRABI_MATCHNAMESAKES_H
#define FIRABI_MATCHNAMESAKES_H

#include "Search.h"

/// `matcher` is that of the unit. The findings are left pending.
void matchNamesakes(Search *search, const Matcher *matcher, Headers *headers);

#endif
