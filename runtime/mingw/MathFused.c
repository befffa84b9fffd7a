// IEEE_FMA must round once, and MinGW's fma rounds several times.
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef unsigned __int128 Wide;

/// Its value is digits * 2^(exponent - 126).
typedef struct Term {
  Wide digits;
  int exponent;
  bool isNegative;
} Term;

/// The 53 bits of a finite number.
static Wide digitsOf(double x, int *exponent) {
  return (uint64_t)(frexp(fabs(x), exponent) * 0x1p53);
}

/// The result is odd if bits are lost, so that rounding it later does no harm.
static Wide shiftRight(Wide digits, int count) {
  if (count >= 128)
    return digits != 0;
  return digits >> count | (digits >> count << count != digits);
}

/// `a` has the larger exponent.
static Term add(Term a, Term b) {
  Wide less = shiftRight(b.digits, a.exponent - b.exponent);
  if (a.isNegative == b.isNegative)
    return (Term){a.digits + less, a.exponent, a.isNegative};
  return a.digits >= less ? (Term){a.digits - less, a.exponent, a.isNegative}
                          : (Term){less - a.digits, a.exponent, b.isNegative};
}

/// x * y + z in 64 bits, the last of which is set if any more would be needed.
static long double fuse(double x, double y, double z) {
  if (!isfinite(x) || !isfinite(y) || !isfinite(z) || x == 0 || y == 0)
    return (long double)x * y + z;
  int ofX = 0;
  int ofY = 0;
  Term product = {digitsOf(x, &ofX) * digitsOf(y, &ofY) << 20, 0,
                  (x < 0) != (y < 0)};
  product.exponent = ofX + ofY;
  Term addend = {0, product.exponent, z < 0};
  if (z != 0)
    addend.digits = digitsOf(z, &addend.exponent) << 73;
  Term sum = product.exponent >= addend.exponent ? add(product, addend)
                                                 : add(addend, product);
  // The product is exact here, and the rounding mode gives the zero its sign.
  if (!sum.digits)
    return (long double)x * y + z;
  uint64_t high = (uint64_t)(sum.digits >> 64);
  int excess = high ? 64 - __builtin_clzll(high) : 0;
  long double digits = (uint64_t)shiftRight(sum.digits, excess);
  return ldexpl(sum.isNegative ? -digits : digits, sum.exponent - 126 + excess);
}

double fma(double x, double y, double z) { return (double)fuse(x, y, z); }
float fmaf(float x, float y, float z) { return (float)fuse(x, y, z); }
