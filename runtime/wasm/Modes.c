// What flang calls for IEEE_GET_MODES and IEEE_SET_MODES.
#include "Fenv.h"

int fegetmode(femode_t *mode) { return *mode = 0; }

int fesetmode(const femode_t *mode) { return *mode; }
