// <fenv.h>, and what the IEEE modules need of C23's and glibc's additions.
#ifndef FIRABI_RUNTIME_FENV_H
#define FIRABI_RUNTIME_FENV_H

#include <fenv.h>

/// flang's IEEE_MODES_TYPE has room for eight bytes.
typedef struct {
  unsigned short x87;
  unsigned sse;
} femode_t;

int fegetmode(femode_t *mode);
int fesetmode(const femode_t *mode);

/// These return the exceptions that trapped before the call.
int feenableexcept(int excepts);
int fedisableexcept(int excepts);
int fegetexcept(void);

#endif
