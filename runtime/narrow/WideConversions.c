// LLVM calls these to convert an INTEGER(16), and a 32-bit libgcc lacks them.
#include <float.h>
#include <stdint.h>

typedef __int128 Wide;
typedef unsigned __int128 UnsignedWide;

/// Halving keeps the last bit if any that it lost was set, so the one rounding
/// is right in every mode.
#define TO_REAL(name, Real, Integer, Narrow)                                   \
  Real name(Integer x) {                                                       \
    Real scale = 1;                                                            \
    for (; x != (Narrow)x; scale *= 2)                                         \
      x = x >> 1 | (x & 1);                                                    \
    return (Real)(Narrow)x * scale;                                            \
  }
TO_REAL(__floattisf, float, Wide, int64_t)
TO_REAL(__floattidf, double, Wide, int64_t)
TO_REAL(__floatuntisf, float, UnsignedWide, uint64_t)
TO_REAL(__floatuntidf, double, UnsignedWide, uint64_t)

#define FROM_REAL(name, unsignedName, Real)                                    \
  UnsignedWide unsignedName(Real x) {                                          \
    uint64_t high = x < 1 ? 0 : (uint64_t)(x * (Real)0x1p-64);                 \
    return (UnsignedWide)high << 64 |                                          \
           (uint64_t)(x - (Real)high * (Real)0x1p64);                          \
  }                                                                            \
  Wide name(Real x) {                                                          \
    return (Wide)(x < 0 ? -unsignedName(-x) : unsignedName(x));                \
  }
FROM_REAL(__fixsfti, __fixunssfti, float)
FROM_REAL(__fixdfti, __fixunsdfti, double)

#if LDBL_MANT_DIG == 64
FROM_REAL(__fixxfti, __fixunsxfti, long double)

// The x87 holds each half exactly.
long double __floattixf(Wide x) {
  return (int64_t)(x >> 64) * 0x1p64L + (uint64_t)x;
}
long double __floatuntixf(UnsignedWide x) {
  return (uint64_t)(x >> 64) * 0x1p64L + (uint64_t)x;
}
#endif
