// Makes and looks up the types that a target holds ready.
#ifndef FIRABI_BUILTINTYPES_H
#define FIRABI_BUILTINTYPES_H

#include "Errors.h"
#include "TargetTypes.h"

void abiInitBuiltinTypes(TypeSystem *system);

/// These fail where the target has no real of that format.
ABI_SHARED const FirabiType *
abiGetReal(FirabiTypeContext *context, FirabiScalar format, FirabiError *error);
ABI_SHARED const FirabiType *abiGetComplex(FirabiTypeContext *context,
                                           FirabiScalar format,
                                           FirabiError *error);

#endif
