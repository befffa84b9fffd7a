// What C and Fortran declare, in one form: the core's types, with their names.
#ifndef FIRABI_SOURCETYPE_H
#define FIRABI_SOURCETYPE_H

#include "Map.h"
#include "Task.h"
#include "TypeInfo.h"
#include "firabi/Fortran.h"

typedef struct SourceType SourceType;

/// A function, a variable, a parameter or a field.
typedef struct Declaration {
  const char *name; ///< "" if it has none.
  Place place;
  const SourceType *type;
  // Of an argument of a Fortran procedure:
  FirabiPurpose purpose;
  size_t number; ///< Of the dummy that it is for, from 1; 0 for the result.
  bool isGiven;  ///< Its type is that of the procedure which one call passes.
} Declaration;

typedef enum Form {
  FORM_VALUE, ///< All that has a layout, and is no pointer.
  FORM_POINTER,
  FORM_FUNCTION,
  FORM_DESCRIPTOR,
  FORM_ANY,    ///< void, or type(*).
  FORM_OPAQUE, ///< A struct that is not defined.
  FORM_UNKNOWN ///< It has no layout that firabi can describe.
} Form;

struct SourceType {
  Form form;
  const char *spelling;
  const char *fault;        ///< Why it is unknown.
  const char *standardName; ///< Of an arithmetic type of C's, such as "size_t".
  const char *name;         ///< Of a Fortran derived type.
  const char *statement; ///< Where Fortran declared a scalar, up to its name.
  const FirabiType *layout; ///< Of a value or a pointer.
  unsigned alignment;       ///< That which a typedef gave it; or 0.
  /// What it points to; an array's or a complex's element; a function's result,
  /// or NULL if it has none.
  const SourceType *inner;
  /// A record's fields, or a function's parameters.
  const Declaration *members;
  size_t numMembers;
  /// Of the array that a parameter is written as, the fastest first. Each is
  /// negative unless it is constant. C has here only the slowest.
  const int64_t *extents;
  size_t rank;
  /// A pointer to the first of several; or an array whose length is not known.
  bool isSequence;
  /// A pointer that Fortran passes for a dummy without VALUE.
  bool isReference;
  bool isConst; ///< A reference with INTENT(IN).
  bool isEnum;
  /// What flang's character functions return, and whether void may stand for
  /// it.
  bool isStringResult, mayBeIgnored;
  bool hasHiddenResult; ///< A subroutine, whatever its convention returns.
  bool hasAtomic;       ///< It is _Atomic, or holds what is.
  bool hasPrototype, isVariadic, hasRegparm;
  FirabiConvention convention;
  unsigned regparm;
  unsigned signatureFlags; ///< Those of a Fortran convention.
};

SourceType *addType(Task *task, SourceType type);

/// mapPut, for one who does not go on without memory.
void remember(const Task *task, Map *map, const void *key, uintptr_t tag,
              const void *value);

/// Plans a call of `function`. `unnamed` are the types after an ellipsis.
FirabiPlan *planFunction(Task *task, const FirabiTarget *target,
                         const SourceType *function,
                         const FirabiType *const *unnamed, size_t numUnnamed,
                         FirabiError *error);

#endif
