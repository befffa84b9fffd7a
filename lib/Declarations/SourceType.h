// What C and Fortran declare, in one form: the core's types, with their names.
#ifndef FIRABI_SOURCETYPE_H
#define FIRABI_SOURCETYPE_H

#include "Map.h"
#include "Task.h"
#include "TypeInfo.h"

typedef struct SourceType SourceType;

/// A function, a variable, a parameter or a field.
typedef struct Declaration {
  const char *name; ///< "" if it has none.
  Place place;
  const SourceType *type;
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
  const FirabiType *layout; ///< Of a value or a pointer.
  /// What it points to; an array's or a complex's element; a function's result,
  /// or NULL if it has none.
  const SourceType *inner;
  /// A record's fields, or a function's parameters.
  const Declaration *members;
  size_t numMembers;
  /// A pointer to the first of several; or an array whose length is not known.
  bool isSequence;
  /// A pointer that Fortran passes for a dummy without VALUE.
  bool isReference;
  bool hasAtomic; ///< It is _Atomic, or holds what is.
  bool hasPrototype, isVariadic, hasRegparm;
  FirabiConvention convention;
  unsigned regparm;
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
