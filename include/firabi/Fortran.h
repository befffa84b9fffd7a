// Fortran conventions: the C signature and the symbol that a compiler gives an
// external procedure without BIND(C).
#ifndef FIRABI_FORTRAN_H
#define FIRABI_FORTRAN_H

#include "firabi/Plan.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Immutable and static. It serves every target.
typedef struct FirabiFortranConvention FirabiFortranConvention;

/// `name` is "flang", "gfortran", "gfortran-f2c" (gfortran with -ff2c) or
/// "f2c".
FIRABI_API const FirabiFortranConvention *
firabiGetFortranConvention(const char *name, FirabiError *error);

typedef enum FirabiDummyFlag {
  FIRABI_DUMMY_VALUE = 1 << 0,
  FIRABI_DUMMY_OPTIONAL = 1 << 1,
  FIRABI_DUMMY_TARGET = 1 << 2,
  /// It is of assumed shape or rank, polymorphic, allocatable or a pointer, or
  /// it has such a part. Each compiler has its own descriptors for these.
  FIRABI_DUMMY_DESCRIBED = 1 << 3
} FirabiDummyFlag;

/// A dummy argument, or a function's result.
typedef struct FirabiDummy {
  /// A string is a boxchar, but with VALUE it is a character or an array of
  /// them. A C_PTR is a pointer, and so is any dummy procedure that is not a
  /// character procedure. A subroutine's result is NULL.
  const FirabiType *type;
  unsigned flags; ///< A set of FirabiDummyFlag.
} FirabiDummy;

typedef enum FirabiInterfaceFlag {
  FIRABI_INTERFACE_ELEMENTAL = 1 << 0,
  FIRABI_INTERFACE_ALTERNATE_RETURNS = 1 << 1 ///< They are not among `dummies`.
} FirabiInterfaceFlag;

/// A procedure as Fortran declares it. Zero-initialise it. Later releases add
/// fields only at the end, and read them only under a new flag.
typedef struct FirabiInterface {
  FirabiDummy result;
  const FirabiDummy *dummies;
  size_t numDummies;
  unsigned flags; ///< A set of FirabiInterfaceFlag.
  FirabiConvention convention;
} FirabiInterface;

typedef enum FirabiPurpose {
  /// It is null for an absent dummy, and that of a copy for one with VALUE.
  FIRABI_PURPOSE_ADDRESS,
  FIRABI_PURPOSE_VALUE,
  FIRABI_PURPOSE_LENGTH,
  FIRABI_PURPOSE_PRESENCE, ///< C's _Bool.
  FIRABI_PURPOSE_RESULT_ADDRESS,
  FIRABI_PURPOSE_RESULT_LENGTH
} FirabiPurpose;

/// What one argument of the C signature carries, and for which dummy.
typedef struct FirabiArgument {
  FirabiPurpose purpose;
  size_t dummy;
} FirabiArgument;

/// The most arguments that a procedure with `numDummies` dummies has.
#define FIRABI_MAX_FORTRAN_ARGUMENTS(numDummies) (2 * (numDummies) + 2)

/// Fills in `signature`, which is then ready to plan and borrows `types`.
/// `types` and `arguments` each have room for FIRABI_MAX_FORTRAN_ARGUMENTS.
///
/// The signature's result may be a double for a REAL(4) function. For a
/// subroutine it is the number of the alternate return, or else 0.
FIRABI_API bool firabiLowerInterface(
    const FirabiFortranConvention *convention, FirabiTypeContext *context,
    const FirabiInterface *procedure, const FirabiType **types,
    FirabiArgument *arguments, FirabiSignature *signature, FirabiError *error);

typedef enum FirabiUnderscores {
  FIRABI_UNDERSCORES_USUAL, ///< As the convention has them.
  FIRABI_UNDERSCORES_NONE,
  FIRABI_UNDERSCORES_ONE,
  FIRABI_UNDERSCORES_SECOND ///< Two, after a name that holds an underscore.
} FirabiUnderscores;

/// Prints LLVM's name for an external procedure or a COMMON block. Blank
/// COMMON's `name` is "".
FIRABI_API void
firabiPrintFortranSymbol(const FirabiFortranConvention *convention,
                         FirabiUnderscores underscores, const char *name,
                         FirabiPrintCallback callback, void *userData);

#ifdef __cplusplus
}
#endif
#endif
