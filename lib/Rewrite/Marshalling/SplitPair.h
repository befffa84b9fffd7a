// Takes a string or a character procedure apart into an address and a length.
#ifndef FIRABI_SPLITPAIR_H
#define FIRABI_SPLITPAIR_H

#include "Rewriter.h"

void rwSplitPair(Rewriter *rewriter, const LoweredValue *value,
                 MlirValue source, MlirValue *pieces);

#endif
