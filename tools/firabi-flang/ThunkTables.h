// Builds the table and the thunks of one internal procedure; see Thunks.h.
#ifndef FIRABI_THUNKTABLES_H
#define FIRABI_THUNKTABLES_H

#include "mlir-c/IR.h"

/// Also makes each host of `procedure` free its entry when it returns.
void addThunkTable(MlirModule module, MlirOperation procedure, size_t number);

/// The function that takes a host link and gives the address of its thunk.
MlirAttribute takerOfTable(MlirContext context, size_t number);

#endif
