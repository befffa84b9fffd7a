// What a target's compilers, processor and C library can do, beyond its calls.
// The repairs in lib/FrontEnd read it.
#ifndef FIRABI_TOOLCHAIN_H
#define FIRABI_TOOLCHAIN_H

#include <stdbool.h>
#include <stdint.h>

/// Many entrances to one function, each of which tells it a number and leaves
/// its arguments alone. Both texts are LLVM's inline assembly.
typedef struct Stubs {
  /// The body of a naked function, in which $0 is the destination and $1 the
  /// count. Stub n starts `size * n` bytes after that function's address.
  const char *code;
  uint8_t size;
  /// Reads the number into $0, from a register that LLVM never allocates. If it
  /// is NULL, the number arrives as the `nest` argument.
  const char *fetch;
} Stubs;

/// Who can change the rounding mode.
typedef enum Rounding {
  ROUNDING_BY_LLVM,
  /// fesetround, for which nearest, zero, up and down are 0 to 3, shifted left.
  ROUNDING_BY_LIBC,
  ROUNDING_FIXED
} Rounding;

typedef struct Toolchain {
  bool hasTrampolines; ///< LLVM can make them, and the stack can hold code.
  const Stubs *stubs;  ///< May be NULL.
  uint8_t rounding;    ///< A Rounding.
  uint8_t roundingShift;
  bool roundsDownFirst;  ///< C numbers rounding down before rounding up.
  bool lacksHalting;     ///< A floating-point exception cannot trap.
  bool lacksBrainFloat;  ///< The back end cannot compute with a bfloat.
  bool miscomparesQuads; ///< It takes a NaN for less or greater in binary128.
  bool swapsNaNs;     ///< The top bit of its fraction makes a NaN signalling.
  bool lacksQuadMath; ///< libm has binary128, but not to its precision.
  bool isUnknownToFlang; ///< flang's own conversion to LLVM aborts on it.
  bool driverKnowsABIs;  ///< flang's driver takes every -mabi, and needs to.
  bool lacksCommonSymbols;
  bool checksCallTypes; ///< A call of another type than its callee's traps.
  /// A feature that the runtime assumes and flang's driver does not.
  const char *usualFeature;
  const char *mainName; ///< If C's main(argc, argv) has another symbol.
  /// Where LLVM has no back end: a triple with which flang can read source.
  const char *readsAs;
} Toolchain;

#endif
