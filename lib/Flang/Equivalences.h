// flang merges the initial values in an EQUIVALENCE into that of a symbol of
// its own making, which covers them all.
#ifndef FIRABI_EQUIVALENCES_H
#define FIRABI_EQUIVALENCES_H

#include "flang/Semantics/semantics.h"

/// Applies the hooks to each such symbol in `scope` and the scopes inside it.
void visitEquivalences(Fortran::evaluate::FoldingContext &context,
                       Fortran::semantics::Scope &scope);

#endif
