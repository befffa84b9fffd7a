// How flang and clang are to read a user's files.
#ifndef FIRABI_COMPILERS_H
#define FIRABI_COMPILERS_H

#include "Words.h"
#include "firabi/Rewrite.h"

typedef struct Options {
  Words flang, clang;
  Words convention; ///< Those that choose a Fortran convention.
} Options;

typedef struct Compilers {
  Options options;
  FirabiRewriteOptions target; ///< Its triple is not read.
  MlirContext context;         ///< For FIR that is read as such.
  /// For source and headers: flang's path, and a folder for its module files.
  const char *flang, *folder;
  const char *includeFolder; ///< That of ISO_Fortran_binding.h.
  bool isQuiet;              ///< flang does not say why it rejects a file.
} Compilers;

/// If `words` starts with an option that a Fortran or C compiler takes, gives
/// that to those who need it, and returns how many words it has; else 0. Its
/// path is relative to `folder`, or to the current one if that is NULL.
size_t takeOption(Task *task, const char *const *words, size_t count,
                  const char *folder, Options *options);

#endif
