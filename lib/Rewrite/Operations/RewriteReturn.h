// Rewrites a return.
#ifndef FIRABI_REWRITERETURN_H
#define FIRABI_REWRITERETURN_H

#include "Rewriter.h"

void rwRewriteReturn(Rewriter *rewriter, const Site *site);

#endif
