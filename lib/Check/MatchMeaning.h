// Finds where two types have the same bytes, but would use them differently.
#ifndef FIRABI_MATCHMEANING_H
#define FIRABI_MATCHMEANING_H

#include "Verdict.h"

/// Compares the extents of arrays, and the offsets of fields that have one
/// name. Both have a layout. Each text starts with "has".
Verdict matchMeaning(const Matcher *matcher, const SourceType *fortran,
                     const SourceType *c);

/// Compares the arrays that a dummy and a parameter are written as.
Verdict matchWrittenExtents(const Matcher *matcher, const SourceType *fortran,
                            const SourceType *c);

#endif
