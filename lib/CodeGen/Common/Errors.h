// How a function reports a failure.
#ifndef FIRABI_ERRORS_H
#define FIRABI_ERRORS_H

#include "firabi/Support.h"

/// Marks what the core exports for firabi's other libraries alone. The loader
/// binds such a symbol only between libraries of one release.
#define ABI_SHARED FIRABI_API

/// Fills in `error`, if any; an argument may be its old message. Returns NULL,
/// for the caller to pass on.
ABI_SHARED __attribute__((format(printf, 3, 4))) void *
abiFail(FirabiError *error, FirabiStatus status, const char *format, ...);

ABI_SHARED void *abiFailOutOfMemory(FirabiError *error);

/// Puts a place, such as "argument 2", before the message. Returns NULL.
ABI_SHARED __attribute__((format(printf, 2, 3))) void *
abiLocateError(FirabiError *error, const char *format, ...);

#endif
