#include "InferLayout.h"

#include "Errors.h"

static size_t firstMisplaced(const ObservedRecord *record,
                             const FirabiType *type) {
  size_t i = 0;
  while (i < record->numFields &&
         firabiTypeGetMemberBitOffset(type, i) == record->observed[i].bitOffset)
    ++i;
  return i;
}

/// Makes one attribute stricter, where that may mend `type`. False if none may.
static bool raiseAlignment(const ObservedRecord *record, FirabiRecord *guess,
                           const FirabiType *type) {
  size_t wrong = firstMisplaced(record, type);
  if (wrong < record->numFields) {
    unsigned *alignment = &record->fields[wrong].alignment;
    *alignment =
        *alignment ? 2 * *alignment : record->observed[wrong].hasAlignment;
    return record->observed[wrong].hasAlignment &&
           *alignment <= FIRABI_MAX_ALIGNMENT;
  }
  if (firabiTypeGetAlignment(type) >= record->alignment)
    return false;
  for (size_t i = 0; !record->hasAlignment && i < record->numFields; ++i)
    if (record->observed[i].hasAlignment &&
        record->fields[i].alignment < record->alignment &&
        record->observed[i].bitOffset % (8 * record->alignment) == 0) {
      record->fields[i].alignment = (unsigned)record->alignment;
      return true;
    }
  bool isNew = record->hasAlignment && !guess->alignment;
  guess->alignment = (unsigned)record->alignment;
  return isNew;
}

static bool matches(const ObservedRecord *record, const FirabiType *type) {
  return firabiTypeGetSize(type) == record->size &&
         firabiTypeGetAlignment(type) == record->alignment &&
         firstMisplaced(record, type) == record->numFields;
}

static const FirabiType *tryRules(FirabiTypeContext *context,
                                  const ObservedRecord *record, unsigned flags,
                                  unsigned pack, FirabiError *error) {
  FirabiRecord guess = {record->fields, record->numFields, flags, .pack = pack};
  for (size_t i = 0; i < record->numFields; ++i)
    if (record->observed[i].hasAlignment)
      record->fields[i].alignment = 0;
  const FirabiType *type = NULL;
  do
    type = firabiTypeGetCRecord(context, &guess, error);
  while (type && !matches(record, type) &&
         raiseAlignment(record, &guess, type));
  if (type && !matches(record, type))
    return abiFail(error, FIRABI_UNSUPPORTED,
                   "firabi cannot reproduce clang's layout of it");
  return type;
}

const FirabiType *inferLayout(FirabiTypeContext *context,
                              const ObservedRecord *record,
                              FirabiError *error) {
  static const unsigned packs[] = {0, 16, 8, 4, 2, 1};
  enum { NUM_PACKS = sizeof packs / sizeof *packs };
  const FirabiType *type = NULL;
  for (unsigned i = 0; !type && i < 2 * NUM_PACKS; ++i)
    type =
        tryRules(context, record,
                 record->flags | (i < NUM_PACKS ? 0U : FIRABI_RECORD_MS_STRUCT),
                 packs[i % NUM_PACKS], error);
  return type;
}
