// Tells the hooks what the source says of the operations that flang makes.
#ifndef FIRABI_FLANG_INTERFACES_H
#define FIRABI_FLANG_INTERFACES_H

#include "flang/Semantics/scope.h"
#include "mlir/IR/BuiltinOps.h"

/// Describes the functions and globals. Calls are described as they are made.
void describeSymbols(mlir::ModuleOp module,
                     const Fortran::semantics::Scope &global);

#endif
