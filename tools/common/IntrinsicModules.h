// Derives a target's intrinsic modules from the host's, as flang reads them. A
// module file is Fortran text, one statement a line, under a checksum.
#ifndef FIRABI_INTRINSICMODULES_H
#define FIRABI_INTRINSICMODULES_H

#include "firabi/Target.h"

/// For the two kinds that not every target has, 10 and 16.
bool hasRealKind(const FirabiTarget *target, unsigned kind);

/// `target` is a FirabiTarget. The caller frees the result.
char *editIntrinsicModule(const char *text, const void *target);

/// The same for the host, whose modules stay flang's own but for the fast
/// integers: flang has clang's guess at them, not the C library's sizes.
char *correctHostModule(const char *text, const void *target);

#endif
