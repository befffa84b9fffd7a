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
  FLANG_ARRAY = 1 << 7,
  FLANG_OPTIONAL = 1 << 8,
  FLANG_TARGET = 1 << 9,
  FLANG_TEXT = 1 << 10, ///< Its type is CHARACTER.
  /// Even outside BIND(C) it is passed as a descriptor, or a part of it is one.
  FLANG_HAS_DESCRIPTOR = 1 << 11,
  /// The first of the bits that FlangDirective's `tag` can set.
  FLANG_FIRST_TAG = 1 << 12
} FlangEntityFlag;

enum { FLANG_NUM_TAGS = 4 };

/// What the source says of a procedure, a dummy, a result or a variable, and
/// FIR does not keep.
typedef struct FlangEntity {
  MlirStringRef name;   ///< Empty for an alternate return.
  MlirStringRef symbol; ///< Empty for a dummy or a result.
  MlirLocation location;
  unsigned flags; ///< A set of FlangEntityFlag.
  int64_t length; ///< Of text; -1 unless it is constant.
  /// Only under BIND(C): the type of a variable, or of one element of a dummy
  /// or a result. It is null for type(*) and for a common block.
  MlirType type;
  /// A common block has its variables in the place of dummies.
  const struct FlangEntity *result, *dummies;
  size_t numDummies;
} FlangEntity;

#endif
