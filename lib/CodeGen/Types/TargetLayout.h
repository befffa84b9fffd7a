// What a target's C compiler says of sizes and alignments.
#ifndef FIRABI_TARGETLAYOUT_H
#define FIRABI_TARGETLAYOUT_H

#include <stdbool.h>
#include <stdint.h>

/// The scalars that some release of LLVM lays out or passes wrongly.
enum { RARE_INT128, RARE_HALF, RARE_BFLOAT, RARE_QUAD, NUM_RARE_SCALARS };

typedef enum RecordRules {
  RULES_SYSTEM_V,
  RULES_AIX,       ///< A leading double rounds a record's size to 8.
  RULES_MS_STRUCT, ///< MinGW: GCC's imitation of Microsoft's.
  RULES_MICROSOFT
} RecordRules;

/// How GCC passes an array by value, which only gfortran's strings need.
typedef enum GCCArrays {
  ARRAYS_AS_RECORDS, ///< One of one byte then goes where an integer would.
  ARRAYS_BY_OWN_RULE,
  ARRAYS_BY_ADDRESS
} GCCArrays;

/// Alignments are in bytes; 0 means the type's own size.
typedef struct Layout {
  const char *llvm;
  /// The fields of va_list: b, h and i for 1, 2 and 4 bytes, l for a long and p
  /// for a pointer. A "[" makes it an array of one. NULL if it is a pointer.
  const char *vaList;
  uint8_t pointerSize;
  uint8_t int64Alignment, int128Alignment, doubleAlignment, quadAlignment;
  uint8_t x87Size; ///< 0 where there is no real(10).
  uint8_t maxVectorAlignment;
  uint8_t llvmVector128Alignment, llvmInt128Alignment; ///< If not C's.
  uint8_t rightSince[NUM_RARE_SCALARS]; ///< The first LLVM that has each right.
  uint8_t recordRules;                  ///< A RecordRules.
  uint8_t gccArrays;                    ///< A GCCArrays.
  uint8_t registerSize;                 ///< If it is not that of a pointer.
  uint8_t longSize;
  uint8_t longDouble; ///< A FirabiScalar.
  uint8_t wcharSize;
  uint8_t fastSizes[3]; ///< Of int_fast8_t, 16 and 32; 0 if they are unknown.
  bool unsignedWChar;
  bool hasInt128;            ///< In C; Fortran has it everywhere.
  bool unnamedBitsAlign;     ///< An unnamed bit-field aligns its record.
  bool ignoresBitsAlignment; ///< The attribute does not move a bit-field.
  bool alignsBitsFirst; ///< It moves one before any other rule, as for GCC.
  bool hasCheapUnalignedAccess; ///< clang then joins more bit-fields into one
                                ///< unit.
  bool paddingTravels; ///< Padding that clang spells out takes registers.
  bool bigEndian;
  bool unsignedChar;
} Layout;

#endif
