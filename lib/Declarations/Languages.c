#include "Languages.h"

#include <string.h>

Language languageOf(const char *path) {
  static const char *const endings[][11] = {
      [LANGUAGE_FORTRAN] = {".f", ".for", ".ftn", ".fpp", ".f77", ".f90",
                            ".f95", ".f03", ".f08", ".f18"},
      [LANGUAGE_FORTRAN_INCLUDE] = {".inc", ".fi", ".fh", ".finc"},
      [LANGUAGE_C_HEADER] = {".h"},
      [LANGUAGE_C] = {".c"},
      [LANGUAGE_CXX] = {".cpp", ".cc", ".cxx", ".c++"}};
  const char *ending = strrchr(path, '.');
  for (Language each = LANGUAGE_FORTRAN; ending && each <= LANGUAGE_CXX; ++each)
    for (const char *const *known = endings[each]; *known; ++known)
      if (!strcasecmp(ending, *known))
        return each;
  return LANGUAGE_UNKNOWN;
}
