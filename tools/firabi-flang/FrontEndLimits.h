// Refuses what flang's front end gets wrong, and no pass can put right.
#ifndef FIRABI_FRONTENDLIMITS_H
#define FIRABI_FRONTENDLIMITS_H

#include "firabi/Target.h"
#include "mlir-c/IR.h"

/// Reports each such place in the source, and returns whether there is none.
bool checkFrontEndLimits(MlirModule module, const FirabiTarget *target);

#endif
