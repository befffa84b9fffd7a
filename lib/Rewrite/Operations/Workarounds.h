// Spells the workarounds of BackEndFaults.h in MLIR.
#ifndef FIRABI_WORKAROUNDS_H
#define FIRABI_WORKAROUNDS_H

#include "Site.h"

/// Each takes a site that is already rewritten.
void rwProtectCall(Builder *builder, const Site *call);
void rwProtectReturn(Builder *builder, const Site *site);
void rwProtectFunction(Builder *builder, const Site *function);
void rwProtectStack(Builder *builder, const Site *member);

#endif
