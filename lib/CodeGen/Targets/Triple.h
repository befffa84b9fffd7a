// Recognises the many spellings of a target triple.
#ifndef FIRABI_TRIPLE_H
#define FIRABI_TRIPLE_H

#include "KnownTargets.h"

/// The line that `triple` is a spelling of, or NULL.
const KnownTarget *abiFindKnownTarget(const char *triple);

#endif
