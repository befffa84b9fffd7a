// Directives that flang does not know, and the tags that they give to names.
#ifndef FIRABI_FLANG_DIRECTIVES_H
#define FIRABI_FLANG_DIRECTIVES_H

#include "flang/Semantics/symbol.h"

/// Blanks out, in the scanner's output, those that the hooks take.
void takeDirectives(Fortran::parser::CharBlock scanned);

/// As a set of FlangEntityFlag. A procedure also has those of its interface.
unsigned tagsOf(const Fortran::semantics::Symbol &symbol);

#endif
