// The list of targets.
#ifndef FIRABI_KNOWNTARGETS_H
#define FIRABI_KNOWNTARGETS_H

#include "TargetSpec.h"

typedef struct KnownTarget {
  const char *triple;
  const TargetSpec *spec;
} KnownTarget;

/// The table's line at `index`, or NULL past the last.
const KnownTarget *abiGetKnownTarget(size_t index);

#endif
