// Removes what folding has left unused.
#ifndef FIRABI_DEADCODE_H
#define FIRABI_DEADCODE_H

#include "Rewriter.h"

/// Notes that `value` has lost a use.
void rwMayBeDead(Rewriter *rewriter, MlirValue value);
void rwRemoveDeadCode(Rewriter *rewriter);

#endif
