// Mends flang's code for assumed-size arrays on 32-bit targets.
#ifndef FIRABI_TOOLS_ASSUMEDSIZE_H
#define FIRABI_TOOLS_ASSUMEDSIZE_H

#include "mlir-c/IR.h"

/// flang converts the unknown extent of `a(*)` to a 64-bit -1 even where an
/// index has 32 bits. This spells it as an ordinary constant.
void replaceAssumedSizeExtents(MlirModule module);

#endif
