// Matches a word against a list of patterns.
#ifndef FIRABI_PATTERNS_H
#define FIRABI_PATTERNS_H

#include "Errors.h"

/// `patterns` are separated by spaces, and a * that ends one matches any rest.
/// The case of `word` does not matter.
ABI_SHARED bool abiMatchesAny(const char *word, size_t length,
                              const char *patterns);

#endif
