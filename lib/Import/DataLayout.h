// A module's data layout, and its target's.
#ifndef FIRABI_DATALAYOUT_H
#define FIRABI_DATALAYOUT_H

#include "firabi/Target.h"
#include "mlir-c/IR.h"

MlirAttribute layoutSpecOf(MlirContext context, const FirabiTarget *target);

/// Fails if the module's data layout contradicts the target.
bool checkModuleDataLayout(MlirOperation module, const FirabiTarget *target,
                           FirabiError *error);

/// Where the target's stack lies; 0 but on amdgcn.
unsigned stackAddressSpaceOf(MlirContext context, const FirabiTarget *target);

#endif
