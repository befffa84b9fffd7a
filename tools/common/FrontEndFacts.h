// Tells flang's front end what a target's kinds and intrinsic modules are.
#ifndef FIRABI_FRONTENDFACTS_H
#define FIRABI_FRONTENDFACTS_H

#include "TargetFacts.h"
#include "firabi/Target.h"

/// The facts borrow `target`. Returns NULL for the host, which keeps flang's
/// own, so that what flang has built stays usable; and for no target.
const FlangTargetFacts *describeToFrontEnd(const FirabiTarget *target,
                                           FlangTargetFacts *facts);

bool isHost(const FirabiTarget *target);

#endif
