// Prints MLIR's diagnostics as compilers do.
#ifndef FIRABI_TOOLS_DIAGNOSTICS_H
#define FIRABI_TOOLS_DIAGNOSTICS_H

#include "mlir-c/Diagnostics.h"

/// A handler that prints "file:line:column: error: ...".
MlirLogicalResult printDiagnostic(MlirDiagnostic diagnostic, void *userData);

/// The file, line and column within a location; null if it has none.
MlirLocation sourceLocationOf(MlirLocation location);

/// Prints "file:line:column: ", if a location has them.
void printPlace(MlirLocation location);

void printToFile(MlirStringRef text, void *file);

#endif
