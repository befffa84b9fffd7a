// Does outside flang's pipeline what comes before and after the pass inside it.
#ifndef FIRABI_PREPARE_H
#define FIRABI_PREPARE_H

#include "RepairTable.h"
#include "firabi/Rewrite.h"

/// Runs those of flang's passes that create calls or change signatures, as
/// flang would with or without optimisation.
bool prepareModule(MlirModule module, bool optimizing);

/// Runs the rows of the stages from `first` to `last`, for the target that the
/// pass would choose.
bool repairStages(Task *task, MlirModule module,
                  const FirabiRewriteOptions *options, Choice choice,
                  Stage first, Stage last);

/// flang's conversion to LLVM aborts on a triple that it has no ABI code for,
/// though all it still asks of one is the width of a pointer. This gives such a
/// rewritten module a triple that it knows.
void nameStandIn(Task *task, MlirModule module);

#endif
