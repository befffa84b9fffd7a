// Looks names up in headers that have been read.
#ifndef FIRABI_CNAMES_H
#define FIRABI_CNAMES_H

#include "Headers.h"

typedef struct CNames {
  const CName *const *items;
  size_t count;
} CNames;

/// Those whose key is `name` in any case.
CNames findCNames(const Headers *headers, const char *name);
/// The most telling of those whose key is just `name`, but no type; or NULL.
const CName *findCName(const Headers *headers, const char *name);

/// Whether text that #if left out seems to declare the function `name`.
bool isDeclaredInSkippedText(const Headers *headers, const char *name);

/// Gives a value for each of `count` names, with one more parse if a macro
/// needs that.
ClangValue *evaluateNames(Headers *headers, const CName *const *names,
                          size_t count);

/// The declaration as one line of C.
const char *spellDeclaration(Headers *headers, const CName *name);

#endif
