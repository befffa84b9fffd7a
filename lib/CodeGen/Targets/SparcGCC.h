// What GCC asks of a record on SPARC64, beyond what the psABI asks.
#ifndef FIRABI_SPARCGCC_H
#define FIRABI_SPARCGCC_H

#include "TypeInfo.h"

/// Whether GCC takes all that a record holds for integers, its reals too.
bool abiHidesRealsFromGCC(const FirabiType *type);

/// Whether GCC takes a record for one integer of 8 or 16 bytes. Its reals may
/// still go in FPRs, but only while there are GPRs left.
bool abiIsOneIntegerToGCC(const FirabiType *type);

#endif
