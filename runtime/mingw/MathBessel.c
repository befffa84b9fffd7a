// Windows has the Bessel functions only for double.
#include <math.h>

float j0f(float x) { return (float)_j0(x); }
float j1f(float x) { return (float)_j1(x); }
float jnf(int order, float x) { return (float)_jn(order, x); }
float y0f(float x) { return (float)_y0(x); }
float y1f(float x) { return (float)_y1(x); }
float ynf(int order, float x) { return (float)_yn(order, x); }
