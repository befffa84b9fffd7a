// A libFuzzer target for the triple parser, the type builder and the emitter.
// An input is a triple, a newline, features, a newline, and the choices that
// make a signature.
#include "../Unit/Emitted.h"
#include "../Unit/Properties.h"

#include <stdlib.h>

static void takeLine(Choices *input, char *line, size_t capacity) {
  size_t length = 0;
  for (int byte = 0; input->count && (byte = (int)choose(input, 256)) != '\n';)
    if (length + 1 < capacity)
      line[length++] = (char)byte;
  line[length] = '\0';
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t count) {
  Choices input = {bytes, count};
  char triple[128];
  char features[64];
  takeLine(&input, triple, sizeof triple);
  takeLine(&input, features, sizeof features);
  FirabiError error = {0};
  FirabiTarget *target = firabiTargetCreate(triple, NULL, features, &error);
  if (!target) {
    CHECK(error.status == FIRABI_UNKNOWN_TARGET);
    const char *known = firabiGetKnownTriple(choose(&input, 30));
    target = firabiTargetCreate(known, NULL, features, NULL);
    // A known triple may be refused too, with features such as RISC-V's +e.
    if (!target)
      target = firabiTargetCreate(known, NULL, NULL, NULL);
  }
  checkEmitted(target, &(Choices){input.bytes, input.count});
  checkProperties(target, &input);
  firabiTargetDestroy(target);
  if (numFailures)
    abort();
  return 0;
}
