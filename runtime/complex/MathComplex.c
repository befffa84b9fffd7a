// MinGW's complex functions, and musl's inverse ones, cancel and overflow for
// ordinary arguments. These work in long double, which no square of a double
// overflows. The inverse functions and tanh use the formulas of Kahan's "Branch
// cuts for complex elementary functions".
#include <complex.h>
#include <math.h>

typedef long double Real;
typedef long double _Complex Complex;

static Complex make(Real x, Real y) { return __builtin_complex(x, y); }

/// Keeps an exact zero from becoming a NaN when the other factor overflows.
static Real times(Real large, Real small) {
  return small == 0 ? copysignl(1, large) * small : large * small;
}

static Complex expOf(double x, double y) {
  return make(times(expl(x), cos(y)), times(expl(x), sin(y)));
}

static Complex logOf(double x, double y) {
  Real large = fmax(fabs(x), fabs(y));
  Real small = fmin(fabs(x), fabs(y));
  Real ratio = small ? small / large : 0;
  return make(large > 0.5 && large < 2
                  ? log1pl((large - 1) * (large + 1) + small * small) / 2
                  : logl(large) + log1pl(ratio * ratio) / 2,
              atan2l(y, x));
}

static Complex coshOf(double x, double y) {
  return make(times(coshl(x), cos(y)), times(sinhl(x), sin(y)));
}

static Complex sinhOf(double x, double y) {
  return make(times(sinhl(x), cos(y)), times(coshl(x), sin(y)));
}

static Complex tanhOf(double x, double y) {
  // Beyond 400, the parts of the result round to 1 and 0.
  Real s = sinhl(fmax(-400, fmin(x, 400)));
  Real t = tan(y);
  Real b = 1 + t * t;
  Real divisor = 1 + b * s * s;
  return make(b * sqrtl(1 + s * s) * s / divisor, t / divisor);
}

static Complex asinOf(double x, double y) {
  Complex a = csqrtl(make(1.0L - x, -y));
  Complex b = csqrtl(make(1.0L + x, y));
  return make(atan2l(x, fabsl(creall(a) * creall(b) - cimagl(a) * cimagl(b))),
              asinhl(creall(a) * cimagl(b) - cimagl(a) * creall(b)));
}

static Complex acosOf(double x, double y) {
  Complex a = csqrtl(make(1.0L - x, -y));
  Complex b = csqrtl(make(1.0L + x, y));
  return make(2 * atan2l(creall(a), creall(b)),
              asinhl(creall(b) * cimagl(a) - cimagl(b) * creall(a)));
}

static Complex acoshOf(double x, double y) {
  Complex angle = acosOf(x, y);
  return make(fabsl(cimagl(angle)), copysignl(creall(angle), y));
}

static Complex atanhOf(double x, double y) {
  Real right = fabs(x);
  Real square = (Real)y * y;
  return make(
      copysignl(log1pl(4 * right / ((1 - right) * (1 - right) + square)) / 4,
                x),
      atan2l(2.0L * y, (1 - right) * (1 + right) - square) / 2);
}

/// -i f(i z), which turns sinh into sin, and the like.
static Complex turn(Complex (*f)(double, double), double x, double y) {
  Complex value = f(-y, x);
  return make(cimagl(value), -creall(value));
}

static Complex asinhOf(double x, double y) { return turn(asinOf, x, y); }
static Complex atanOf(double x, double y) { return turn(atanhOf, x, y); }

#ifdef _WIN32
// MinGW has C's rules for infinities and NaNs.
#define ANY(name, x, y)                                                        \
  (isfinite(x) && isfinite(y) ? name##Of(x, y) : c##name##l(make(x, y)))
#else
// musl's wider functions only call the narrower ones.
#define ANY(name, x, y) name##Of(x, y)
#endif

#define DEFINE(name)                                                           \
  static Complex name##OfAny(double x, double y) { return ANY(name, x, y); }   \
  double _Complex c##name(double _Complex z) {                                 \
    return (double _Complex)name##OfAny(creal(z), cimag(z));                   \
  }                                                                            \
  float _Complex c##name##f(float _Complex z) {                                \
    return (float _Complex)name##OfAny(crealf(z), cimagf(z));                  \
  }
#ifdef _WIN32
static Complex cosOf(double x, double y) { return coshOf(-y, x); }
static Complex sinOf(double x, double y) { return turn(sinhOf, x, y); }
static Complex tanOf(double x, double y) { return turn(tanhOf, x, y); }
DEFINE(exp)
DEFINE(cos)
DEFINE(sin)
DEFINE(tan)
DEFINE(cosh)
DEFINE(sinh)
DEFINE(tanh)
#endif
DEFINE(log)
DEFINE(acos)
DEFINE(asin)
DEFINE(atan)
DEFINE(acosh)
DEFINE(asinh)
DEFINE(atanh)
