// MinGW's functions round the number just below one half up to 1. ANINT and
// NINT are calls of these.
#include <math.h>

#define ROUNDINGS(Real, suffix)                                                \
  Real round##suffix(Real x) {                                                 \
    Real whole = trunc##suffix(x);                                             \
    if (isfinite(x) && fabs##suffix(x - whole) >= (Real)0.5)                   \
      whole += copysign##suffix(1, x);                                         \
    return whole;                                                              \
  }                                                                            \
  long lround##suffix(Real x) { return (long)round##suffix(x); }               \
  long long llround##suffix(Real x) { return (long long)round##suffix(x); }

ROUNDINGS(float, f)
ROUNDINGS(double, )
ROUNDINGS(long double, l)
