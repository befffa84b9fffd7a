// musl's acosh gives a number for some negative arguments, and its remainderl
// is wrong for a binary128.
#include <math.h>

double acosh(double x) {
  if (x < 1)
    return NAN;
  double past = x - 1;
  return x > 0x1p26 ? log(x) + M_LN2 : log1p(past + sqrt(past * (past + 2)));
}

float acoshf(float x) { return (float)acosh((double)x); }

long double remainderl(long double x, long double y) {
  y = fabsl(y);
  // After this the quotient is even, which is how a tie must go.
  long double rest = fabsl(fmodl(x, 2 * y));
  if (rest > y - rest) {
    rest -= y;
    if (rest >= y - rest)
      rest -= y;
  }
  return signbit(x) ? -rest : rest;
}
