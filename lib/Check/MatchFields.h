// Compares the fields of two types, by their offsets and classes.
#ifndef FIRABI_MATCHFIELDS_H
#define FIRABI_MATCHFIELDS_H

#include "Verdict.h"

/// Whether two scalars have the same bits for the same value. A sign makes no
/// difference, nor does being a pointer, a logical or a character.
bool isSameScalar(const FirabiType *fortran, const FirabiType *c);

/// What a scalar, a complex or an array is made of. NULL for a record, or an
/// array of them.
const FirabiType *scalarOf(const FirabiType *type);

/// Whether Fortran has something like each field of C's.
bool hasSameFields(const Matcher *matcher, const FirabiType *fortran,
                   const FirabiType *c);

/// Finds each field of C's for which Fortran has nothing like it. Both
/// have a layout. Each text starts with "has".
Verdict matchFields(const Matcher *matcher, const SourceType *fortran,
                    const SourceType *c);

#endif
