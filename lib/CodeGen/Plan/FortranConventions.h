// What one compiler does with a procedure, on any target.
#ifndef FIRABI_FORTRANCONVENTIONS_H
#define FIRABI_FORTRANCONVENTIONS_H

#include "Errors.h"
#include "firabi/Fortran.h"

/// The type of a number that the source does not show.
typedef enum Hidden {
  HIDDEN_NONE,
  HIDDEN_INT,
  HIDDEN_INDEX,
  HIDDEN_64_BITS
} Hidden;

/// Presence flags follow the dummies, and lengths follow those.
struct FirabiFortranConvention {
  const char *name;
  unsigned signatureFlags; ///< For the plan of its C signature.
  Hidden stringLength, procedureLength;
  Hidden subroutineResult, alternateReturn;
  bool takesDescriptors; ///< flang's, which no other compiler shares.
  /// Records, strings and OPTIONAL scalars with VALUE travel as values, and a
  /// record returns as C's struct does. Otherwise all go by address.
  bool passesValues;
  bool
      returnsStrings; ///< A character function returns its first two arguments.
  /// Unless Fortran 77 could not call the function, a REAL(4) returns as a
  /// double, and a complex through a first argument.
  bool returnsAsF2C;
  FirabiUnderscores underscores;
  const char *blankCommon;
};

typedef enum ConventionID {
  CONVENTION_FLANG,
  CONVENTION_GFORTRAN,
  CONVENTION_GFORTRAN_F2C,
  CONVENTION_F2C,
  // The rest are ways to call C, and cannot be chosen by name.
  CONVENTION_BIND_C,
  CONVENTION_RUNTIME,    ///< flang's own library.
  CONVENTION_GCC_LIBRARY ///< A libm or a libgcc that GCC built.
} ConventionID;

ABI_SHARED const FirabiFortranConvention *abiGetConvention(ConventionID id);

static inline bool followsC(const FirabiFortranConvention *convention) {
  return !(convention->signatureFlags & FIRABI_SIGNATURE_FORTRAN);
}

#endif
