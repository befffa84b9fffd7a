! Conversions of REAL(2), which most targets leave to the runtime.
#define KIND_UNDER_TEST 2
#include "Inputs/narrow-real.inc"
