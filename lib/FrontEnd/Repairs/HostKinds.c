// The host keeps flang's intrinsic modules and their checksums, so that what
// flang has built stays usable. But a few kinds in them are not C's.
#include "ModuleText.h"
#include "Repairs.h"

static const char *correctModule(const char *path, const char *text,
                                 void *userData) {
  static const char *const names[] = {"int_fast16_t", "int_fast32_t",
                                      "uint_fast16_t", "uint_fast32_t",
                                      "uintmax_t"};
  Repairer *repairer = userData;
  if (!isFileOf(path, "iso_c_binding"))
    return text;
  char *corrected = formatIn(repairer->task, "%s", text);
  for (size_t i = 0; i < COUNT_OF(names); ++i) {
    const char *start =
        formatIn(repairer->task, "\n" INTEGER_CONSTANT "c_%s=", names[i]);
    char *value = strstr(corrected, start);
    size_t digits = value ? strspn(value += strlen(start), "0123456789") : 0;
    if (!digits)
      return failToFind(repairer, path,
                        formatIn(repairer->task, "c_%s", names[i]));
    const FirabiType *type = firabiTypeGetC(repairer->types, names[i], NULL);
    if (type) {
      memset(value, '0', digits);
      value[digits - 1] = (char)('0' + firabiTypeGetSize(type));
    }
  }
  return corrected;
}

void correctHostKinds(Repairer *repairer) {
  repairer->hooks.editModule = correctModule;
  repairer->hooks.keepsChecksums = true;
}
