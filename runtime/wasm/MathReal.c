// musl's acoshf gives a number for a negative argument, and its remainderl is
// wrong for a binary128.
#include <math.h>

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
