// What flang calls to get and set the halting modes, or all the modes.
#include "Fenv.h"

int feenableexcept(int excepts) { return excepts ? -1 : 0; }

int fedisableexcept(int excepts) { return excepts ? -1 : 0; }

int fegetexcept(void) { return 0; }

int fegetmode(femode_t *mode) { return *mode = 0; }

int fesetmode(const femode_t *mode) { return *mode; }
