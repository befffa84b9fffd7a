// The owner of the vectors, arrays and records that a user makes.
#ifndef FIRABI_TYPECONTEXT_H
#define FIRABI_TYPECONTEXT_H

#include "TargetTypes.h"

FirabiTypeContext *abiCreateTypeContext(const TypeSystem *system,
                                        FirabiError *error);
const TypeSystem *abiGetTypeSystem(const FirabiTypeContext *context);

/// Memory that lives as long as the context.
void *abiAllocateInContext(FirabiTypeContext *context, size_t size,
                           FirabiError *error);

#endif
