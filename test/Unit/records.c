// Bad descriptions of C's records. utils/prototypes.py checks the good ones
// against clang.
#include "Check.h"

static const FirabiType *make(FirabiTypeContext *types, FirabiField second,
                              FirabiError *error) {
  const FirabiType *word = firabiTypeGetC(types, "int", NULL);
  FirabiField fields[] = {{.type = word}, second, {.type = word}};
  fields[1].name = "mode";
  return firabiTypeGetCRecord(
      types, &(FirabiRecord){.fields = fields, .numFields = 3}, error);
}

static void testFields(FirabiTypeContext *types) {
  const FirabiType *word = firabiTypeGetC(types, "int", NULL);
  const struct {
    FirabiField field;
    const char *message;
  } cases[] = {
      {{0}, "field 2, 'mode', is NULL"},
      {{word, .flags = FIRABI_FIELD_BITS, .width = 33}, "wider than its type"},
      {{firabiTypeGetC(types, "_Bool", NULL), .flags = FIRABI_FIELD_BITS,
        .width = 2},
       "wider than its type"},
      {{word, .flags = FIRABI_FIELD_BITS}, "must be unnamed"},
      {{firabiTypeGetPointer(types), .flags = FIRABI_FIELD_BITS, .width = 1},
       "must be an integer"},
      {{word, .width = 3}, "needs FIRABI_FIELD_BITS"},
      {{word, .flags = FIRABI_FIELD_FLEXIBLE}, "must be the last"},
      {{word, .alignment = 12}, "no power of two"},
      {{word, .flags = 1 << 20}, "unknown flag"}};
  for (size_t i = 0; i < COUNT_OF(cases); ++i)
    CHECK_FAILS(make(types, cases[i].field, &error), FIRABI_INVALID,
                cases[i].message);
  CHECK_FAILS(firabiTypeGetCRecord(types, NULL, &error), FIRABI_INVALID,
              "is NULL");
  CHECK_FAILS(firabiTypeGetCRecord(types, &(FirabiRecord){.pack = 32}, &error),
              FIRABI_INVALID, "#pragma pack");
  CHECK_FAILS(
      firabiTypeGetCRecord(types, &(FirabiRecord){.numFields = 1}, &error),
      FIRABI_INVALID, "fields is NULL");
}

/// Each level doubles the fields without growing.
static const FirabiType *overlay(FirabiTypeContext *types, unsigned levels,
                                 FirabiError *error) {
  const FirabiType *type = firabiTypeGetC(types, "float", NULL);
  for (; type && levels; --levels) {
    FirabiField twice[] = {{.type = type}, {.type = type}};
    type = firabiTypeGetCRecord(
        types, &(FirabiRecord){twice, 2, .flags = FIRABI_RECORD_UNION}, error);
  }
  return type;
}

int main(void) {
  FirabiTarget *target = firabiTargetCreate("x86_64", NULL, NULL, NULL);
  FirabiTypeContext *types = firabiTypeContextCreate(target, NULL);
  testFields(types);
  CHECK(firabiTypeIsUnion(overlay(types, 15, NULL)));
  CHECK_FAILS(overlay(types, 100, &error), FIRABI_LIMIT,
              "overlay more than 65536");
  firabiTypeContextDestroy(types);
  firabiTargetDestroy(target);
  return finish();
}
