// Carries attributes over from old arguments to new parameters.
#ifndef FIRABI_ATTRIBUTES_H
#define FIRABI_ATTRIBUTES_H

#include "Lowering.h"

/// Gives a function or a call the attributes of its new parameters and result.
void rwMoveAttributes(const Builder *builder, MlirOperation op,
                      const Lowering *lowering);

#endif
