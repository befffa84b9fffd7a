// Describes the calls of a program for C.
#ifndef FIRABI_FLANG_CALLS_H
#define FIRABI_FLANG_CALLS_H

#include "Entities.h"

/// Visits each call of an external procedure through an implicit interface, and
/// each other call that passes the C_FUNLOC of a named procedure.
void forEachCall(const Fortran::parser::Program &program, EntityMaker &maker,
                 llvm::function_ref<void(const FlangEntity &)> visit);

#endif
