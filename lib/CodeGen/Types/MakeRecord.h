// Checks the description of a struct or a union, and makes its type.
#ifndef FIRABI_MAKERECORD_H
#define FIRABI_MAKERECORD_H

#include "CRecordLayout.h"
#include "Errors.h"
#include "TypeInfo.h"

/// A record of one pointer, which is classified as the pointer itself.
ABI_SHARED const FirabiType *abiGetPointerRecord(FirabiTypeContext *context,
                                                 FirabiError *error);

const FirabiType *abiGetVaList(FirabiTypeContext *context, FirabiError *error);

/// firabiTypeGetCRecord, with an item of `typedefs` for each field. That may be
/// NULL.
const FirabiType *abiGetRecordWithTypedefs(FirabiTypeContext *context,
                                           const FirabiRecord *record,
                                           const TypedefAlignment *typedefs,
                                           FirabiError *error);

#endif
