// MinGW's sine and cosine are the x87's, which know only 66 bits of pi, and so
// are wrong near their zeros and for large arguments. Windows has better ones.
#include <math.h>

extern double (*windowsSin)(double) __asm__("__imp_sin");
extern double (*windowsCos)(double) __asm__("__imp_cos");

double sin(double x) { return windowsSin(x); }
double cos(double x) { return windowsCos(x); }
float sinf(float x) { return (float)windowsSin(x); }
float cosf(float x) { return (float)windowsCos(x); }

// MinGW has these three in one object, so a program gets all from it or none.
#define SINCOS(Real, suffix)                                                   \
  void sincos##suffix(Real x, Real sine[1], Real cosine[1]) {                  \
    *sine = sin##suffix(x);                                                    \
    *cosine = cos##suffix(x);                                                  \
  }
SINCOS(float, f)
SINCOS(double, )
SINCOS(long double, l)
