// LLVM calls these to convert REAL(2) and REAL(3), and libgcc lacks most. Its
// own for Windows take a REAL(2) in another register than LLVM passes it in.
// These follow the rounding mode and raise IEEE 754's exceptions.
#include "Half.h"

#include <float.h>
#include <stdbool.h>
#include <string.h>

typedef struct Format {
  int fractionBits, bias;
} Format;

static const Format binary16 = {10, 15}, bfloat16 = {7, 127};

enum { DOUBLE_FRACTION_BITS = 52, DOUBLE_BIAS = 1023, SIGN = 0x8000 };

static uint64_t bitsOf(double x) {
  uint64_t bits;
  memcpy(&bits, &x, sizeof bits);
  return bits;
}

static double doubleOf(uint64_t bits) {
  double x;
  memcpy(&x, &bits, sizeof x);
  return x;
}

static double powerOfTwo(int exponent) {
  return doubleOf((uint64_t)(exponent + DOUBLE_BIAS) << DOUBLE_FRACTION_BITS);
}

/// An overflow of the processor's own raises the flags, and shows the mode.
static bool overflowsToInfinity(double x) {
  volatile double huge = __builtin_copysign(DBL_MAX, x);
  return __builtin_isinf(huge * 2);
}

static void raiseUnderflow(void) {
  volatile double tiny = DBL_MIN;
  tiny *= tiny;
}

static unsigned roundMagnitude(double x, Format format) {
  unsigned infinity = (2U * format.bias + 1) << format.fractionBits;
  if (__builtin_isnan(x))
    return infinity | 1U << (format.fractionBits - 1);
  if (__builtin_isinf(x))
    return infinity;
  int least = 1 - format.bias;
  int exponent =
      (int)(bitsOf(x) << 1 >> 1 >> DOUBLE_FRACTION_BITS) - DOUBLE_BIAS;
  exponent = exponent < least ? least : exponent;
  if (exponent <= format.bias) {
    // The last place of the sum is that of the result, so the addition rounds.
    double offset = __builtin_copysign(
        powerOfTwo(exponent - format.fractionBits + DOUBLE_FRACTION_BITS), x);
    volatile double sum = x + offset;
    unsigned magnitude = ((unsigned)(exponent - least) << format.fractionBits) +
                         (unsigned)(bitsOf(sum) - bitsOf(offset));
    if (!(magnitude >> format.fractionBits) && sum - offset != x)
      raiseUnderflow();
    if (magnitude < infinity)
      return magnitude;
  }
  return overflowsToInfinity(x) ? infinity : infinity - 1;
}

static Half narrow(double x, Format format) {
  unsigned sign = __builtin_signbit(x) ? SIGN : 0;
  return (HalfBits){.bits = (uint16_t)(sign | roundMagnitude(x, format))}.half;
}

Half __truncsfbf2(float x) { return narrow(x, bfloat16); }
Half __truncdfbf2(double x) { return narrow(x, bfloat16); }
Half __truncsfhf2(float x) { return narrow(x, binary16); }
Half __truncdfhf2(double x) { return narrow(x, binary16); }

/// A signalling NaN raises the invalid exception.
static double widenSpecial(unsigned fraction) {
  volatile double infinity = __builtin_inf();
  if (!fraction)
    return infinity;
  return fraction & 0x200 ? __builtin_nan("") : infinity * 0;
}

static double widen(Half x) {
  unsigned bits = (HalfBits){.half = x}.bits;
  int exponent = (int)(bits >> 10 & 0x1f);
  unsigned fraction = bits & 0x3ff;
  double magnitude = exponent == 0x1f ? widenSpecial(fraction)
                     : exponent ? (0x400 | fraction) * powerOfTwo(exponent - 25)
                                : fraction * powerOfTwo(-24);
  return __builtin_copysign(magnitude, bits & SIGN ? -1 : 1);
}

float __extendhfsf2(Half x) { return (float)widen(x); }
double __extendhfdf2(Half x) { return widen(x); }

#ifdef __arm__
/// Arm's run-time ABI, 5.1.2: these take their arguments in general registers.
/// C may bring in libgcc's, which round only to nearest.
#define ARM_HELPER __attribute__((pcs("aapcs"), weak))
ARM_HELPER uint16_t __aeabi_d2h(double x) {
  return (HalfBits){narrow(x, binary16)}.bits;
}
ARM_HELPER uint16_t __gnu_f2h_ieee(float x) { return __aeabi_d2h(x); }
ARM_HELPER float __gnu_h2f_ieee(uint16_t x) {
  return (float)widen((HalfBits){.bits = x}.half);
}
#endif

#if LDBL_MANT_DIG == 64 || LDBL_MANT_DIG == 113
/// An inexact result is made odd, so that rounding it again does no harm.
static double roundToOdd(long double x) {
  volatile double near = (double)x;
  if (!__builtin_isfinite(near) || near == x || bitsOf(near) & 1)
    return near;
  bool isShort = __builtin_fabsl(x) > __builtin_fabs(near);
  return doubleOf(isShort ? bitsOf(near) + 1 : bitsOf(near) - 1);
}
#endif

#if LDBL_MANT_DIG == 64
Half __truncxfbf2(long double x) { return narrow(roundToOdd(x), bfloat16); }
Half __truncxfhf2(long double x) { return narrow(roundToOdd(x), binary16); }
long double __extendhfxf2(Half x) { return widen(x); }
#elif LDBL_MANT_DIG == 113
Half __trunctfbf2(long double x) { return narrow(roundToOdd(x), bfloat16); }
Half __trunctfhf2(long double x) { return narrow(roundToOdd(x), binary16); }
long double __extendhftf2(Half x) { return widen(x); }
#endif
