// Has flang read Fortran source, for one target.
#ifndef FIRABI_SOURCE_H
#define FIRABI_SOURCE_H

#include "Compilers.h"
#include "Reader.h"

/// Reads `file` with the kinds and the intrinsic modules of `triple`, which is
/// NULL for the host. Says why if it cannot.
bool compileSource(Task *task, const Compilers *compilers, const char *file,
                   const char *triple, FlangReading reading);

#endif
