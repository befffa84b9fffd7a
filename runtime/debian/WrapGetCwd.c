// LLVM's GETCWD leaves the rest of its result as it was.
#include "Wrap.h"

#include <string.h>

/// The start of a descriptor.
typedef struct String {
  char *text;
  size_t length;
} String;

typedef int GetCwd(const String *result, const char *source, int line);
GetCwd getCwd WRAPPED("_FortranAGetCwd");
GetCwd wrapGetCwd WRAPPER("_FortranAGetCwd");

int wrapGetCwd(const String *result, const char *source, int line) {
  memset(result->text, ' ', result->length);
  return getCwd(result, source, line);
}
