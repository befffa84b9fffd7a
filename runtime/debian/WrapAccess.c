// LLVM's ACCESS takes each length after its text, and keeps trailing blanks.
#include "Wrap.h"

#include <stdint.h>

int64_t accessAsIs(const char *name, int64_t nameLength, const char *mode,
                   int64_t modeLength) WRAPPED("access_");
int64_t wrapAccess(const char *name, const char *mode, int64_t nameLength,
                   int64_t modeLength) WRAPPER("access_");

int64_t wrapAccess(const char *name, const char *mode, int64_t nameLength,
                   int64_t modeLength) {
  while (nameLength && name[nameLength - 1] == ' ')
    --nameLength;
  return accessAsIs(name, nameLength, mode, modeLength);
}
