// Makes vectors and arrays, and has what records share with them.
#ifndef FIRABI_DERIVEDTYPES_H
#define FIRABI_DERIVEDTYPES_H

#include "Errors.h"
#include "TypeContext.h"

typedef struct DerivedType {
  FirabiType type;
  Field members[];
} DerivedType;

static inline uint64_t maxObjectSize(const TypeSystem *system) {
  return system->layout.pointerSize == 4 ? INT32_MAX : FIRABI_MAX_OBJECT_SIZE;
}

void *abiFailTooLarge(const TypeSystem *system, const char *what,
                      FirabiError *error);

/// What rules `member` out as a member, or NULL.
const char *abiFaultOfMember(const TypeSystem *system,
                             const FirabiType *member);

/// Copies a type into the context, with room for `numMembers`.
DerivedType *abiKeepType(FirabiTypeContext *context, const FirabiType *type,
                         size_t numMembers, FirabiError *error);

#endif
