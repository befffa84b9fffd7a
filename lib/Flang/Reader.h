// A C API that reads Fortran source into FIR, with flang's front end.
#ifndef FIRABI_FLANG_READER_H
#define FIRABI_FLANG_READER_H

#include "Driver.h"
#include "TargetFacts.h"

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum FlangEntityFlag {
  FLANG_PROCEDURE = 1 << 0,
  FLANG_HAS_INTERFACE = 1 << 1, ///< Its result and its dummies are known.
  FLANG_BIND_C = 1 << 2,
  FLANG_DEFINED = 1 << 3, ///< A procedure whose body is in the source.
  FLANG_VALUE = 1 << 4,
  FLANG_DESCRIBED = 1 << 5, ///< It is passed as a descriptor.
  FLANG_POINTER = 1 << 6,
  FLANG_ARRAY = 1 << 7
} FlangEntityFlag;

/// What the source says of a procedure, a dummy, a result or a variable, and
/// FIR does not keep.
typedef struct FlangEntity {
  MlirStringRef name;   ///< Empty for an alternate return.
  MlirStringRef symbol; ///< Empty for a dummy or a result.
  MlirLocation location;
  unsigned flags; ///< A set of FlangEntityFlag.
  /// Only under BIND(C): the type of a variable, or of one element of a dummy
  /// or a result. It is null for type(*) and for a common block.
  MlirType type;
  /// A common block has its variables in the place of dummies.
  const struct FlangEntity *result, *dummies;
  size_t numDummies;
} FlangEntity;

typedef struct FlangReading {
  const FlangTargetFacts *facts; ///< May be NULL.
  /// Is called for each procedure that the source defines or gives an interface
  /// and for each BIND(C) variable. It borrows `entity`. With none, the job
  /// is to preprocess the source, as with -E.
  void (*visit)(const FlangEntity *entity, void *userData);
  void *userData;
  /// Where to put the FIR, in which every interface is declared, used or not.
  /// The caller then owns the module and its context. May be NULL.
  MlirModule *module;
} FlangReading;

/// Reads the one input of the job "PATH -fc1 ...". Returns false after flang's
/// diagnostics; like flang, this may also end the process.
bool flangReadSource(FlangCommand job, FlangReading reading);

#ifdef __cplusplus
}
#endif
#endif
