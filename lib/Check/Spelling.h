// Finds the declared name that a misspelt one is nearest to.
#ifndef FIRABI_SPELLING_H
#define FIRABI_SPELLING_H

#include "Headers.h"

/// NULL if none is within `limit` edits. A change of case counts as none.
const CName *findNearestName(Task *task, const Headers *headers,
                             const char *name, size_t limit);

#endif
