// What a target's C compiler says of sizes and alignments.
#ifndef FIRABI_LAYOUT_H
#define FIRABI_LAYOUT_H

#include <stdbool.h>
#include <stdint.h>

/// Alignments are in bytes; 0 means the type's own size.
typedef struct Layout {
  const char *llvm;
  uint8_t pointerSize;
  uint8_t int64Alignment, int128Alignment, doubleAlignment, quadAlignment;
  uint8_t x87Size; ///< 0 where there is no real(10).
  uint8_t maxVectorAlignment;
  uint8_t llvmVector128Alignment, llvmInt128Alignment; ///< If not C's.
  uint8_t emptyRecordSize;
  uint8_t longSize;
  uint8_t longDouble; ///< A FirabiScalar.
  uint8_t wcharSize;
  uint8_t fastSizes[3]; ///< Of int_fast8_t, 16 and 32; 0 if they are unknown.
  bool unsignedWChar;
  bool hasInt128;          ///< In C; Fortran has it everywhere.
  bool alignsFieldsToSize; ///< MinGW: a scalar field, as Microsoft does.
  bool paddingTravels;     ///< Padding that clang spells out takes registers.
  bool bigEndian;
  bool unsignedChar;
  bool powerAlignment; ///< AIX: a leading double rounds a record's size to 8.
} Layout;

#endif
