// The floating-point environment, for SSE and the x87 alike. MinGW has no traps
// and no modes, and its fesetenv and feholdexcept leave SSE as it is.
#include "Fenv.h"

#include <xmmintrin.h>

// Both units have their six flags, and their six masks, in one order.
enum { SSE_MASK_SHIFT = 7, SSE_DEFAULT = _MM_MASK_MASK };
enum { X87_DOUBLE_PRECISION = 0x27f, X87_EXTENDED_PRECISION = 0x37f };

static unsigned short getX87Control(void) {
  unsigned short control;
  __asm__ volatile("fnstcw %0" : "=m"(control));
  return control;
}

static unsigned getFlags(void) {
  unsigned short status;
  __asm__ volatile("fnstsw %0" : "=m"(status));
  return (status | _mm_getcsr()) & FE_ALL_EXCEPT;
}

/// The x87 would trap for a flag that is set when it is unmasked. SSE does not,
/// so it keeps the flags of both.
static void setState(femode_t mode, unsigned flags) {
  __asm__ volatile("fnclex\n\tfldcw %0" : : "m"(mode.x87));
  _mm_setcsr((mode.sse & ~(unsigned)FE_ALL_EXCEPT) | flags);
}

int fegetmode(femode_t *mode) {
  *mode = (femode_t){getX87Control(), _mm_getcsr()};
  return 0;
}

int fesetmode(const femode_t *mode) {
  setState(*mode, getFlags());
  return 0;
}

int fegetexcept(void) {
  return (int)(~_mm_getcsr() >> SSE_MASK_SHIFT & FE_ALL_EXCEPT);
}

static int changeTraps(unsigned enabled, unsigned disabled) {
  int before = fegetexcept();
  femode_t mode = {(getX87Control() & ~enabled) | disabled,
                   (_mm_getcsr() & ~(enabled << SSE_MASK_SHIFT)) |
                       disabled << SSE_MASK_SHIFT};
  fesetmode(&mode);
  return before;
}

int feenableexcept(int excepts) {
  return changeTraps(excepts & FE_ALL_EXCEPT, 0);
}

int fedisableexcept(int excepts) {
  return changeTraps(0, excepts & FE_ALL_EXCEPT);
}

int fegetenv(fenv_t *environment) {
  *environment = (fenv_t){.__control_word = getX87Control(),
                          .__status_word = getFlags(),
                          .__tag_word = 0xffff,
                          .__mxcsr = _mm_getcsr()};
  return 0;
}

int fesetenv(const fenv_t *environment) {
  if (environment == FE_DFL_ENV || environment == FE_PC64_ENV)
    setState((femode_t){X87_EXTENDED_PRECISION, SSE_DEFAULT}, 0);
  else if (environment == FE_PC53_ENV)
    setState((femode_t){X87_DOUBLE_PRECISION, SSE_DEFAULT}, 0);
  else
    setState((femode_t){environment->__control_word, environment->__mxcsr},
             environment->__status_word & FE_ALL_EXCEPT);
  return 0;
}

int feholdexcept(fenv_t *environment) {
  fegetenv(environment);
  fedisableexcept(FE_ALL_EXCEPT);
  return feclearexcept(FE_ALL_EXCEPT);
}
