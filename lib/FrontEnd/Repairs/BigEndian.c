// flang folds TRANSFER, turns Hollerith text into numbers, and merges the
// initial values in an EQUIVALENCE, all in its little-endian host's order.
#include "Repairs.h"

static void reverse(char *bytes, size_t size) {
  for (size_t i = 0; i < size / 2; ++i) {
    char low = bytes[i];
    bytes[i] = bytes[size - 1 - i];
    bytes[size - 1 - i] = low;
  }
}

void reverseConstants(Repairer *repairer) { repairer->hooks.reorder = reverse; }
