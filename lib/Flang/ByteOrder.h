// flang computes constants in the host's byte order, which shows where the
// bytes of one type are read as another.
#ifndef FIRABI_BYTEORDER_H
#define FIRABI_BYTEORDER_H

#include "flang/Lower/AbstractConverter.h"

/// On a big-endian target, ends the job at an initialised EQUIVALENCE of types
/// that order their bytes differently.
void refuseMixedEquivalences(Fortran::lower::AbstractConverter &converter,
                             const Fortran::semantics::Scope &scope);

#endif
