// Lets an internal procedure be passed as an argument where LLVM has no
// trampolines, or the stack cannot hold code.
//
// Such a procedure gets a table of host links, and for each entry a thunk that
// calls it with that link. A host takes an entry when it needs the procedure's
// address, and frees it on return, so recursion and threads both work. The
// program traps if more hosts of one procedure are live than there are entries.
#ifndef FIRABI_THUNKS_H
#define FIRABI_THUNKS_H

#include "firabi/Target.h"
#include "mlir-c/IR.h"

/// Returns false after an error.
bool replaceTrampolines(MlirModule module, const FirabiTarget *target);

#endif
