// A module file is Fortran text, one statement a line, under a checksum. The
// edits of flang's intrinsic modules depend on its exact spelling, so text that
// they do not recognise is an error: it would keep the host's kinds.
#ifndef FIRABI_MODULETEXT_H
#define FIRABI_MODULETEXT_H

#include "Repairer.h"
#include "Words.h"

#include <string.h>

#define MODULE_HEADING "\xef\xbb\xbf!mod$ v1 sum:"
#define INTEGER_CONSTANT "integer(4),parameter::"

/// Whether `path` is the file of the module `name`.
static inline bool isFileOf(const char *path, const char *name) {
  const char *slash = strrchr(path, '/');
  const char *file = slash ? slash + 1 : path;
  return startsWith(file, name) && !strcmp(file + strlen(name), ".mod");
}

/// Returns NULL, for FlangHooks.editModule.
static inline const char *failToFind(Repairer *repairer, const char *path,
                                     const char *what) {
  tellAt(repairer->task, SEVERITY_ERROR, (Place){.file = path},
         "firabi cannot adapt this intrinsic module to %s: it does not have %s "
         "as flang " FIRABI_LLVM_MAJOR " writes that",
         firabiTargetGetTriple(repairer->target), what);
  return NULL;
}

#endif
