// flang makes an index as narrow as a pointer. But it counts a DO loop's
// iterations in one, and reads the 64-bit fields of a descriptor as one. The
// pass still gives an index a pointer's width in a call.
#include "Repairs.h"

void widenIndexes(Repairer *repairer) { repairer->hooks.bitsOfIndex = 64; }
