#include "FortranConventions.h"

#include "Printer.h"

#include <string.h>

#define AS_FORTRAN (FIRABI_SIGNATURE_FORTRAN | FIRABI_SIGNATURE_EXTENDED)
#define AS_GCC_BUILT (AS_FORTRAN | FIRABI_SIGNATURE_GCC)

// gfortran's are in its manual, "Naming and argument-passing conventions".
// f2c's are in "A Fortran-to-C Converter", section 2, with Debian's f2c.h.
static const FirabiFortranConvention conventions[] = {
    [CONVENTION_FLANG] = {"flang", AS_FORTRAN, .stringLength = HIDDEN_INDEX,
                          .procedureLength = HIDDEN_64_BITS,
                          .alternateReturn = HIDDEN_INDEX,
                          .takesDescriptors = true, .returnsStrings = true,
                          .underscores = FIRABI_UNDERSCORES_ONE,
                          .blankCommon = "__BLNK__"},
    [CONVENTION_GFORTRAN] = {"gfortran", AS_GCC_BUILT,
                             .stringLength = HIDDEN_INDEX,
                             .procedureLength = HIDDEN_INDEX,
                             .alternateReturn = HIDDEN_INT,
                             .passesValues = true,
                             .underscores = FIRABI_UNDERSCORES_ONE,
                             .blankCommon = "__BLNK__"},
    [CONVENTION_GFORTRAN_F2C] = {"gfortran-f2c", AS_GCC_BUILT,
                                 .stringLength = HIDDEN_INDEX,
                                 .procedureLength = HIDDEN_INDEX,
                                 .alternateReturn = HIDDEN_INT,
                                 .passesValues = true, .returnsAsF2C = true,
                                 .underscores = FIRABI_UNDERSCORES_SECOND,
                                 .blankCommon = "__BLNK__"},
    [CONVENTION_F2C] = {"f2c", AS_GCC_BUILT, .stringLength = HIDDEN_INT,
                        .subroutineResult = HIDDEN_INT,
                        .alternateReturn = HIDDEN_INT, .passesValues = true,
                        .returnsAsF2C = true,
                        .underscores = FIRABI_UNDERSCORES_SECOND,
                        .blankCommon = "_BLNK__"},
    // A string has no hidden length (Fortran 2018, 18.3.6).
    [CONVENTION_BIND_C] = {.name = "BIND(C)"},
    [CONVENTION_RUNTIME] = {"runtime", .stringLength = HIDDEN_INDEX},
    [CONVENTION_GCC_LIBRARY] = {"library", FIRABI_SIGNATURE_GCC,
                                .stringLength = HIDDEN_INDEX},
};

const FirabiFortranConvention *abiGetConvention(ConventionID id) {
  return &conventions[id];
}

const FirabiFortranConvention *firabiGetFortranConvention(const char *name,
                                                          FirabiError *error) {
  for (size_t i = 0; name && i < CONVENTION_BIND_C; ++i)
    if (!strcmp(name, conventions[i].name))
      return &conventions[i];
  return abiFail(error, FIRABI_INVALID,
                 "unknown Fortran convention '%s'; there are flang, gfortran, "
                 "gfortran-f2c and f2c",
                 name ? name : "");
}

void firabiPrintFortranSymbol(const FirabiFortranConvention *convention,
                              FirabiUnderscores underscores, const char *name,
                              FirabiPrintCallback callback, void *userData) {
  const Printer printer = {callback, userData};
  for (const char *next = name; *next; ++next) {
    char lower = (char)(*next >= 'A' && *next <= 'Z' ? *next | ' ' : *next);
    abiPrint(&printer, (char[]){lower, 0});
  }
  underscores = underscores ? underscores : convention->underscores;
  if (!*name)
    abiPrint(&printer, convention->blankCommon);
  else if (underscores == FIRABI_UNDERSCORES_SECOND && strchr(name, '_'))
    abiPrint(&printer, "__");
  else if (underscores != FIRABI_UNDERSCORES_NONE)
    abiPrint(&printer, "_");
}
