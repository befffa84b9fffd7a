// Compares how two types lie in memory.
#ifndef FIRABI_MATCHSTORAGE_H
#define FIRABI_MATCHSTORAGE_H

#include "Verdict.h"

/// Whether two scalars have the same bits for the same value. A sign makes no
/// difference, nor does being a pointer, a logical or a character.
bool isSameScalar(const FirabiType *fortran, const FirabiType *c);

/// Compares sizes, and each field's offset and class. Both have a layout. The
/// text starts with "has".
Verdict matchStorage(const Matcher *matcher, const SourceType *fortran,
                     const SourceType *c);

/// Compares what two pointers point to, where neither is a function.
Verdict matchReferents(const Matcher *matcher, const SourceType *fortran,
                       const SourceType *c);

#endif
