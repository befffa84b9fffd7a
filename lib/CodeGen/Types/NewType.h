// What making a vector, an array and a record have in common.
#ifndef FIRABI_NEWTYPE_H
#define FIRABI_NEWTYPE_H

#include "Errors.h"
#include "TypeContext.h"

typedef struct NewType {
  FirabiType type;
  Field members[];
} NewType;

static inline uint64_t maxObjectSize(const TypeSystem *system) {
  return system->layout.pointerSize == 4 ? INT32_MAX : FIRABI_MAX_OBJECT_SIZE;
}

void *abiFailTooLarge(const TypeSystem *system, const char *what,
                      FirabiError *error);

/// What rules `member` out as a member, or NULL.
const char *abiFaultOfMember(const TypeSystem *system,
                             const FirabiType *member);

/// Copies a type into the context, with room for `numMembers`.
NewType *abiKeepType(FirabiTypeContext *context, const FirabiType *type,
                     size_t numMembers, FirabiError *error);

#endif
