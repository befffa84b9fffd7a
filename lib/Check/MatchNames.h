// Finds what C says of each Fortran binding, and reports where they differ.
#ifndef FIRABI_MATCHNAMES_H
#define FIRABI_MATCHNAMES_H

#include "Bindings.h"
#include "Findings.h"
#include "Headers.h"

void matchBindings(const Matcher *matcher, const Bindings *bindings,
                   Headers *headers, Findings *findings);

#endif
