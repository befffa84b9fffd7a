// Rewrites the taking of a procedure's address.
#ifndef FIRABI_REWRITEADDRESS_H
#define FIRABI_REWRITEADDRESS_H

#include "Rewriter.h"

void rwRewriteAddress(Rewriter *rewriter, const Site *site);

#endif
