// gfortran's module files have the same names as flang's. flang reads one as
// Fortran text, and complains of each byte.
#include "Repairs.h"

#include <string.h>

static bool beginsWith(const char *bytes, size_t size, const char *start) {
  return size >= strlen(start) && !memcmp(bytes, start, strlen(start));
}

/// gfortran has compressed them with gzip since its release 4.9.
static bool acceptsModule(const char *path, const char *bytes, size_t size,
                          void *userData) {
  Repairer *repairer = userData;
  if (!beginsWith(bytes, size, "\x1f\x8b") &&
      !beginsWith(bytes, size, "GFORTRAN module"))
    return true;
  tellAt(
      repairer->task, SEVERITY_ERROR, (Place){.file = path},
      "this is a module file of gfortran's, which no other compiler can read. "
      "Build its library from source with firabi-flang, or call the library's "
      "C interface");
  return false;
}

void refuseForeignModules(Repairer *repairer) {
  repairer->hooks.acceptsModule = acceptsModule;
}
