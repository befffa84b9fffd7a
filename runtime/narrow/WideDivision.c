// For 32-bit PowerPC, LLVM calls these to divide an INTEGER(16), and libgcc
// lacks them. The other back ends divide in line.
#ifdef __powerpc__
typedef __int128 Wide;
typedef unsigned __int128 UnsignedWide;

typedef struct Division {
  UnsignedWide quotient, remainder;
} Division;

/// Long division, one bit at a time.
static Division divide(UnsignedWide dividend, UnsignedWide divisor) {
  UnsignedWide bit = 1;
  for (; divisor && divisor < dividend && (Wide)divisor >= 0; divisor <<= 1)
    bit <<= 1;
  Division result = {0, dividend};
  for (; bit; bit >>= 1, divisor >>= 1)
    if (result.remainder >= divisor) {
      result.remainder -= divisor;
      result.quotient |= bit;
    }
  return result;
}

static UnsignedWide negateIf(int isNegative, UnsignedWide x) {
  return isNegative ? -x : x;
}

static Division divideMagnitudes(Wide x, Wide y) {
  return divide(negateIf(x < 0, x), negateIf(y < 0, y));
}

UnsignedWide __udivti3(UnsignedWide x, UnsignedWide y) {
  return divide(x, y).quotient;
}

UnsignedWide __umodti3(UnsignedWide x, UnsignedWide y) {
  return divide(x, y).remainder;
}

Wide __divti3(Wide x, Wide y) {
  return (Wide)negateIf((x < 0) != (y < 0), divideMagnitudes(x, y).quotient);
}

Wide __modti3(Wide x, Wide y) {
  return (Wide)negateIf(x < 0, divideMagnitudes(x, y).remainder);
}
#endif
