// The first phase: finds every site and plans it, changing nothing.
#ifndef FIRABI_PLANSITES_H
#define FIRABI_PLANSITES_H

#include "Rewriter.h"

bool rwPlanSites(Rewriter *rewriter, MlirOperation module);

#endif
