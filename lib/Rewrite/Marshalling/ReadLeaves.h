// Finds what each leaf of a FIR value holds, by looking through what built it.
#ifndef FIRABI_READLEAVES_H
#define FIRABI_READLEAVES_H

#include "Leaves.h"

void rwReadLeaves(Builder *builder, MlirValue source, Leaves *leaves);

/// The same for a global's initial value; it fails unless all are constants.
bool rwReadConstantLeaves(Builder *builder, MlirValue source, Leaves *leaves);

#endif
