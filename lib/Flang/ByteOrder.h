// flang holds constants in the host's byte order, which shows where the bytes
// of one type are read as another. There, they go through FlangHooks.reorder.
#ifndef FIRABI_BYTEORDER_H
#define FIRABI_BYTEORDER_H

#include "flang/Semantics/semantics.h"

/// For each initialised EQUIVALENCE in `scope`, and in the scopes inside it.
void reorderEquivalences(Fortran::evaluate::FoldingContext &context,
                         Fortran::semantics::Scope &scope);

#endif
