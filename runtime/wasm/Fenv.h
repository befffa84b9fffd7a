// WebAssembly has no floating-point flags, traps or modes.
#ifndef FIRABI_RUNTIME_FENV_H
#define FIRABI_RUNTIME_FENV_H

#include <fenv.h>

#define FE_INVALID 0
#define FE_DIVBYZERO 0
#define FE_OVERFLOW 0
#define FE_UNDERFLOW 0
#define FE_INEXACT 0

typedef int femode_t;

static inline int feenableexcept(int excepts) { return excepts ? -1 : 0; }
static inline int fedisableexcept(int excepts) { return excepts ? -1 : 0; }
static inline int fegetexcept(void) { return 0; }

#endif
