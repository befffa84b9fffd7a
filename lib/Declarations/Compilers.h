// How flang and clang are to read a user's files.
#ifndef FIRABI_COMPILERS_H
#define FIRABI_COMPILERS_H

#include "Words.h"
#include "firabi/Rewrite.h"

typedef struct Compilers {
  Words flangOptions, clangOptions;
  FirabiRewriteOptions target; ///< Its triple is not read.
  MlirContext context;         ///< For FIR that is read as such.
  /// For source and headers: flang's path, and a folder for its module files.
  const char *flang, *folder;
  const char *includeFolder; ///< That of ISO_Fortran_binding.h.
} Compilers;

#endif
