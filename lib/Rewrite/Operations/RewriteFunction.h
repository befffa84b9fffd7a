// Rewrites the signature and the entry of a function.
#ifndef FIRABI_REWRITEFUNCTION_H
#define FIRABI_REWRITEFUNCTION_H

#include "Rewriter.h"

void rwRecordProcessor(const Site *function);
void rwRewriteFunction(Rewriter *rewriter, Site *function);

#endif
