// MinGW's functions round the number just below one half up to 1. ANINT and
// NINT are calls of these.
#include <fenv.h>
#include <float.h>
#include <math.h>
#include <stdbool.h>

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

/// MinGW's raises no exception. Each step is an addition, which does.
long double nextafterl(long double x, long double toward) {
  if (isnan(x) || isnan(toward))
    return x + toward;
  if (x == toward)
    return toward;
  if (isinf(x))
    return copysignl(LDBL_MAX, x);
  bool isOutward = x == 0 || (x < toward) == (x > 0);
  int exponent = LDBL_MIN_EXP;
  if (x != 0 && fabsl(frexpl(x, &exponent)) == 0.5L && !isOutward)
    --exponent;
  long double step = exponent > LDBL_MIN_EXP
                         ? ldexpl(1, exponent - LDBL_MANT_DIG)
                         : LDBL_TRUE_MIN;
  long double next = x < toward ? x + step : x - step;
  if (fabsl(next) < LDBL_MIN)
    feraiseexcept(FE_UNDERFLOW | FE_INEXACT);
  // In a directed mode, the sum stops at the greatest number.
  if (next == x)
    return copysignl(INFINITY, x);
  return next == 0 ? copysignl(0, x) : next;
}
