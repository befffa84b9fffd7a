// Compares how two types lie in memory.
#ifndef FIRABI_MATCHSTORAGE_H
#define FIRABI_MATCHSTORAGE_H

#include "MatchFields.h"

/// Compares sizes, and each field's offset and class. Both have a layout. The
/// text starts with "has".
Verdict matchStorage(const Matcher *matcher, const SourceType *fortran,
                     const SourceType *c);

/// Whether the side that offers the memory aligns it as the other assumes. Both
/// have a layout.
Verdict matchAlignment(const Matcher *matcher, const SourceType *fortran,
                       const SourceType *c, bool fortranOffers);

/// Compares what two pointers point to, where neither is a function.
Verdict matchReferents(const Matcher *matcher, const SourceType *fortran,
                       const SourceType *c, bool fortranSends);

#endif
