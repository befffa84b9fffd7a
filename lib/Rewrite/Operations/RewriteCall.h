// Rewrites calls of every kind, and kernel launches.
#ifndef FIRABI_REWRITECALL_H
#define FIRABI_REWRITECALL_H

#include "Rewriter.h"

void rwRewriteCall(Rewriter *rewriter, Site *site);

#endif
