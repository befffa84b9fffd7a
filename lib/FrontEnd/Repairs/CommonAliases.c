// flang initialises a COMMON block by putting its variables' values one after
// another, and those of their aliases from an EQUIVALENCE after them all.
#include "Repairs.h"

void mergeCommonAliases(Repairer *repairer) {
  repairer->hooks.mergesValuesInCommon = true;
}
