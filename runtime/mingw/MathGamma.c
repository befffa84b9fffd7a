// Where GAMMA overflows, MinGW's function for a double gives a NaN, and that
// for a float may never return. Its LOG_GAMMA of a subnormal is infinite. The
// functions for a long double have the range for all of these.
#include <math.h>

double tgamma(double x) {
  // Above the first it overflows, and below the second it underflows.
  if (x > 200)
    x = 200;
  if (x < -200 && x != trunc(x))
    x = fmod(x, 2) - 200;
  return (double)tgammal(x);
}

float tgammaf(float x) { return (float)tgamma((double)x); }

double lgamma(double x) { return (double)lgammal(x); }

float lgammaf(float x) { return (float)lgammal(x); }
