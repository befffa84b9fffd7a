// A REAL(2) or a REAL(3), as LLVM passes it.
#ifndef FIRABI_RUNTIME_HALF_H
#define FIRABI_RUNTIME_HALF_H

#include <stdint.h>

// Where the psABI has no such type, it travels as an integer.
#if defined __powerpc__ || defined __sparc__ || defined __mips__ ||            \
    defined __wasm__
typedef uint16_t Half;
typedef _Complex unsigned short ComplexHalf;
#else
typedef _Float16 Half;
typedef _Complex _Float16 ComplexHalf;
#endif

typedef union HalfBits {
  Half half;
  uint16_t bits;
} HalfBits;

float __extendhfsf2(Half x);

#endif
