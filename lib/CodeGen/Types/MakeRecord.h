// Checks the description of a struct or a union, and makes its type.
#ifndef FIRABI_MAKERECORD_H
#define FIRABI_MAKERECORD_H

#include "Errors.h"
#include "TypeInfo.h"

/// A record of one pointer, which is classified as the pointer itself.
ABI_SHARED const FirabiType *abiGetPointerRecord(FirabiTypeContext *context,
                                                 FirabiError *error);

#endif
