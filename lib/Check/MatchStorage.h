// Compares how two types lie in memory.
#ifndef FIRABI_MATCHSTORAGE_H
#define FIRABI_MATCHSTORAGE_H

#include "MatchFields.h"

/// Compares sizes, and each field's offset and class. Both have a layout. The
/// text starts with "has".
Verdict matchStorage(const Matcher *matcher, const SourceType *fortran,
                     const SourceType *c);

/// Compares what two pointers point to, where neither is a function.
Verdict matchReferents(const Matcher *matcher, const SourceType *fortran,
                       const SourceType *c);

#endif
