// Finds the description of a C record that gives clang's layout of it. libclang
// says that there is an attribute or a #pragma pack, but not with what value.
#ifndef FIRABI_INFERLAYOUT_H
#define FIRABI_INFERLAYOUT_H

#include "firabi/Type.h"

typedef struct ObservedField {
  uint64_t bitOffset;
  bool hasAlignment; ///< An attribute, of unknown value.
} ObservedField;

typedef struct ObservedRecord {
  FirabiField *fields; ///< Their alignments are changed in the search.
  const ObservedField *observed;
  size_t numFields;
  unsigned flags;
  uint64_t size, alignment;
  bool hasAlignment;
} ObservedRecord;

/// Never returns a type whose layout differs from what was observed.
const FirabiType *inferLayout(FirabiTypeContext *context,
                              const ObservedRecord *record, FirabiError *error);

#endif
