// What a system decides of C's types, whatever the architecture.
#ifndef FIRABI_SYSTEMS_H
#define FIRABI_SYSTEMS_H

#include "System.h"
#include "TargetLayout.h"

/// Sets the sizes of long, wchar_t and the fast integers from the pointer's.
void abiApplySystem(const System *system, Layout *layout);

/// The data layout for the system's object files.
const char *abiLayoutForFormat(const System *system, const char *elf,
                               const char *machO, const char *coff);

/// The data layouts of an architecture differ in how they mangle names.
#define MANGLED_LAYOUT(system, start, rest)                                    \
  abiLayoutForFormat(system, start "-m:e" rest, start "-m:o" rest,             \
                     start "-m:w" rest)

/// For an architecture whose Windows has Microsoft's sizes.
void abiApplyWindows(Layout *layout);

#endif
