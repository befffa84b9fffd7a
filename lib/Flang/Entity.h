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
  FLANG_DESCRIBED = 1 << 5, ///< It is passed as a descriptor, BIND(C) or not.
  FLANG_POINTER = 1 << 6,
  FLANG_ARRAY = 1 << 7,
  FLANG_OPTIONAL = 1 << 8,
  FLANG_TARGET = 1 << 9,
  FLANG_TEXT = 1 << 10, ///< Its type is CHARACTER.
  /// Even outside BIND(C) it is passed as a descriptor, or a part of it is one.
  FLANG_HAS_DESCRIPTOR = 1 << 11,
  FLANG_ASSUMED_LENGTH = 1 << 12,
  FLANG_INTENT_IN = 1 << 13,
  FLANG_ELEMENTAL = 1 << 14,
  FLANG_EXTERNAL = 1 << 15, ///< A procedure that is in no module or other one.
  FLANG_COMMON = 1 << 16,
  FLANG_DERIVED_TYPE = 1 << 17,
  FLANG_CONSTANT = 1 << 18,
  /// One call of a procedure. Without an interface, its dummies are the actual
  /// arguments.
  FLANG_CALL = 1 << 19,
  FLANG_PERCENT_REF = 1 << 20,
  /// In a call, the procedure whose C_FUNLOC is given for a dummy.
  FLANG_FUNLOC = 1 << 21,
  /// The first of the bits that FlangDirective's `tag` can set.
  FLANG_FIRST_TAG = 1 << 22
} FlangEntityFlag;

enum { FLANG_NUM_TAGS = 4 };

typedef enum FlangTypeCategory {
  FLANG_NO_TYPE, ///< Also type(*) and class(*).
  FLANG_INTEGER_TYPE,
  FLANG_UNSIGNED_TYPE,
  FLANG_REAL_TYPE,
  FLANG_COMPLEX_TYPE,
  FLANG_CHARACTER_TYPE,
  FLANG_LOGICAL_TYPE,
  FLANG_RECORD_TYPE
} FlangTypeCategory;

/// What the source says of a name, much of which FIR does not keep.
typedef struct FlangEntity {
  MlirStringRef name;   ///< Empty for an alternate return.
  MlirStringRef symbol; ///< Its binding label, or else its name in FIR.
  unsigned flags;       ///< A set of FlangEntityFlag.
  int64_t length;       ///< Of text; -1 unless it is constant.
  /// A COMMON block has its variables in the place of dummies, and a derived
  /// type its components.
  const struct FlangEntity *result, *dummies;
  size_t numDummies;

  // Only a reading that makes no FIR has the rest.
  const char *file; ///< NULL if it is unknown.
  unsigned line, column;
  MlirStringRef statement; ///< As scanned, up to the name.
  FlangTypeCategory category;
  unsigned kind;
  const struct FlangEntity *record; ///< One for each derived type.
  const int64_t *extents;           ///< Each is -1 unless it is constant.
  size_t rank;
  uint64_t offset;     ///< In its record or its COMMON block.
  uint64_t size;       ///< Of a derived type.
  MlirStringRef value; ///< Of a constant, as a literal with its kind.
} FlangEntity;

#endif
