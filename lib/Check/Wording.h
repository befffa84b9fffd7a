// The words in which findings speak of types.
#ifndef FIRABI_WORDING_H
#define FIRABI_WORDING_H

#include "Verdict.h"

/// Such as "an 8-byte real", "a pointer" or "a record".
const char *nounFor(const Matcher *matcher, const FirabiType *type);

/// Such as "use integer(c_long)"; NULL if Fortran has no one name for C's
/// `type`.
const char *adviseType(const Matcher *matcher, const SourceType *type);

static inline const char *pluralOf(uint64_t count) {
  return count == 1 ? "" : "s";
}

#endif
