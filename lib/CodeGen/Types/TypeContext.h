// The owner of the vectors, arrays and records that a user makes.
#ifndef FIRABI_TYPECONTEXT_H
#define FIRABI_TYPECONTEXT_H

#include "Errors.h"
#include "TargetTypes.h"

FirabiTypeContext *abiCreateTypeContext(const TypeSystem *system,
                                        FirabiError *error);
const TypeSystem *abiGetTypeSystem(const FirabiTypeContext *context);

/// Memory that lives as long as the context.
void *abiAllocateInContext(FirabiTypeContext *context, size_t size,
                           FirabiError *error);

/// Returns the context's type that equals `type`, which it then frees; or else
/// `type`, which has just been allocated.
const FirabiType *abiInternType(FirabiTypeContext *context, FirabiType *type,
                                FirabiError *error);

static inline bool hasContext(const FirabiTypeContext *context,
                              FirabiError *error) {
  if (!context)
    abiFail(error, FIRABI_INVALID, "the type context is NULL");
  return context;
}

#endif
