// Checks the properties on seeded random signatures, for every target and ABI.
#include "Properties.h"

enum { SIGNATURES = 3000 };

static void checkTarget(const char *triple, const char *abi, uint64_t state) {
  FirabiTarget *target = firabiTargetCreate(triple, abi, NULL, NULL);
  unsigned placed = 0;
  for (unsigned i = 0; i < SIGNATURES; ++i) {
    uint8_t bytes[400];
    Choices choices = drawChoices(bytes, sizeof bytes, &state);
    unsigned before = numFailures;
    placed += checkProperties(target, &choices);
    if (numFailures != before && numFailures < 20)
      fprintf(stderr, "  on %s, signature %u\n", triple, i);
  }
  CHECK(placed > SIGNATURES / 5);
  firabiTargetDestroy(target);
}

int main(void) {
  for (size_t i = 0; firabiGetKnownTriple(i); ++i) {
    FirabiTarget *target =
        firabiTargetCreate(firabiGetKnownTriple(i), NULL, NULL, NULL);
    for (size_t j = 0; !j || firabiTargetGetKnownABI(target, j); ++j)
      checkTarget(firabiGetKnownTriple(i), firabiTargetGetKnownABI(target, j),
                  100 * i + j);
    firabiTargetDestroy(target);
  }
  return finish();
}
