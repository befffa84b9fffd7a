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

int feenableexcept(int excepts);
int fedisableexcept(int excepts);
int fegetexcept(void);
int fegetmode(femode_t *mode);
int fesetmode(const femode_t *mode);

#endif
