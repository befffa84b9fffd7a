// What Fortran source says of a procedure or a variable, for C.
#ifndef FIRABI_FLANG_ENTITY_H
#define FIRABI_FLANG_ENTITY_H

#include "mlir-c/IR.h"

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

#endif
