// IEEE_SUPPORT_HALTING is true for flang on all but Arm, where it asks the
// processor. Some architectures have no traps at all.
#include "Repairs.h"

void denyHalting(Repairer *repairer) { repairer->hooks.lacksHalting = true; }
