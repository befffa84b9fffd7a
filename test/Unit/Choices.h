// Signatures that bytes choose, so that a seeded generator and a fuzzer can
// both drive a test.
#ifndef FIRABI_TEST_CHOICES_H
#define FIRABI_TEST_CHOICES_H

#include "Check.h"

typedef struct Choices {
  const uint8_t *bytes;
  size_t count;
} Choices;

static unsigned choose(Choices *choices, unsigned bound) {
  if (!choices->count)
    return 0;
  --choices->count;
  return *choices->bytes++ % bound;
}

/// Not all are valid.
static const FirabiType *chooseCRecord(Choices *choices,
                                       FirabiTypeContext *types,
                                       const FirabiType *const *members,
                                       size_t count) {
  FirabiField fields[8];
  for (size_t i = 0; i < count; ++i) {
    fields[i] = (FirabiField){
        members[i],
        .alignment = choose(choices, 12) ? 0 : 1U << choose(choices, 7)};
    if (!choose(choices, 3) &&
        firabiTypeGetKind(members[i]) == FIRABI_TYPE_INTEGER) {
      fields[i].width =
          choose(choices, 8 * (unsigned)firabiTypeGetSize(members[i]) + 1);
      fields[i].flags =
          FIRABI_FIELD_BITS | (fields[i].width ? 0 : FIRABI_FIELD_UNNAMED);
    }
    fields[i].flags |= choose(choices, 12) ? 0 : 1U << choose(choices, 4);
  }
  FirabiRecord record = {fields, count,
                         .flags = choose(choices, 4) ? choose(choices, 2)
                                                     : choose(choices, 8)};
  record.alignment = choose(choices, 8) ? 0 : 1U << choose(choices, 7);
  record.pack = choose(choices, 8) ? 0 : 1U << choose(choices, 5);
  return firabiTypeGetCRecord(types, &record, NULL);
}

static const FirabiType *chooseType(Choices *choices, FirabiTypeContext *types,
                                    unsigned depth) {
  static const unsigned kinds[] = {4, 8, 4, 8, 2, 3, 10, 16};
  static const uint64_t lengths[] = {1, 2,  3, 4, 5,       0,
                                     7, 17, 2, 3, 1 << 20, UINT64_C(1) << 55};
  const FirabiType *fields[5];
  size_t count = 0;
  switch (choose(choices, depth < 4 ? 12 : 7)) {
  case 0:
  case 1:
    return firabiTypeGetInteger(types, 8U << choose(choices, 5),
                                choose(choices, 2), NULL);
  case 2:
  case 3:
    return firabiTypeGetReal(types, kinds[choose(choices, COUNT_OF(kinds))],
                             NULL);
  case 4:
    return firabiTypeGetComplex(types, kinds[choose(choices, COUNT_OF(kinds))],
                                NULL);
  case 5:
    return choose(choices, 2)
               ? firabiTypeGetLogical(types, 1U << choose(choices, 4), NULL)
               : firabiTypeGetCharacter(types, 1U << choose(choices, 3), NULL);
  case 6:
    return depth || choose(choices, 2) ? firabiTypeGetPointer(types)
                                       : firabiTypeGetBoxChar(types);
  case 7:
    fields[0] = chooseType(choices, types, depth + 1);
    return choose(choices, 8)
               ? firabiTypeGetArray(types, fields[0],
                                    lengths[choose(choices, COUNT_OF(lengths))],
                                    NULL)
               : firabiTypeGetVector(types, fields[0], 2U << choose(choices, 4),
                                     NULL);
  default:
    for (size_t wanted = choose(choices, COUNT_OF(fields) + 1); count < wanted;)
      if ((fields[count] = chooseType(choices, types, depth + 1)))
        ++count;
      else
        --wanted;
    if (!choose(choices, 3))
      return chooseCRecord(choices, types, fields, count);
    return firabiTypeGetRecord(types, fields, count, choose(choices, 8) == 7,
                               NULL);
  }
}

enum { MAX_ARGUMENTS = 16 };

static FirabiSignature chooseSignature(Choices *choices,
                                       FirabiTypeContext *types,
                                       const FirabiType **arguments) {
  FirabiSignature signature = {.arguments = arguments};
  signature.flags = choose(choices, 4) ? 0 : choose(choices, 8);
  signature.convention =
      choose(choices, 8) ? FIRABI_CC_C : (FirabiConvention)choose(choices, 6);
  signature.numNamed = choose(choices, 3);
  signature.regparm = choose(choices, 4);
  signature.result = choose(choices, 8) ? chooseType(choices, types, 0) : NULL;
  for (unsigned i = choose(choices, MAX_ARGUMENTS + 1); i; --i)
    if ((arguments[signature.numArguments] = chooseType(choices, types, 0)))
      ++signature.numArguments;
  return signature;
}

static inline Choices drawChoices(uint8_t *bytes, size_t count,
                                  uint64_t *state) {
  for (size_t i = 0; i < count; ++i) {
    *state = *state * UINT64_C(6364136223846793005) + 1;
    bytes[i] = (uint8_t)(*state >> 56);
  }
  return (Choices){bytes, count};
}

#endif
