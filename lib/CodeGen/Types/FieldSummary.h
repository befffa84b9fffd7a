// Answers, once for each type, what psABIs ask about its fields.
#ifndef FIRABI_FIELDSUMMARY_H
#define FIRABI_FIELDSUMMARY_H

#include "TypeInfo.h"

/// Fills in `summary` for a type that is laid out.
void abiSummarizeFields(FirabiType *type);

#endif
