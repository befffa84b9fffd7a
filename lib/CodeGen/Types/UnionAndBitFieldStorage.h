// Chooses the fields in which clang's LLVM struct keeps a union or bit-fields.
// No psABI asks for these, but some of clang's classifiers read them.
#ifndef FIRABI_UNIONANDBITFIELDSTORAGE_H
#define FIRABI_UNIONANDBITFIELDSTORAGE_H

#include "TypeContext.h"

/// Fills in `stored`, for which `room` has two places more than the record has
/// fields. With `hasWholeUnits`, bit-fields were laid out as Microsoft does.
bool abiChooseStoredFields(FirabiTypeContext *context, FirabiType *record,
                           Field *room, bool hasWholeUnits, FirabiError *error);

#endif
