// From MLIR's locations and diagnostics to places and messages.
#ifndef FIRABI_LOCATIONS_H
#define FIRABI_LOCATIONS_H

#include "Task.h"

#include "mlir-c/Diagnostics.h"

Place placeOfLocation(Task *task, MlirLocation location);

/// A handler of diagnostics, whose user data is the Task to tell.
MlirLogicalResult tellDiagnostic(MlirDiagnostic diagnostic, void *task);

#endif
