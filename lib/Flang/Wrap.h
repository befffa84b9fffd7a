// Lets a function take the place of one of flang's. The linker sends flang's
// calls to the hook, and the original stays at hand. CMakeLists.txt has the
// symbols.
#ifndef FIRABI_WRAP_H
#define FIRABI_WRAP_H

#include "Hooks.h"

#define FLANG_HOOK(symbol) asm("__wrap_" symbol)
#define FLANG_ORIGINAL(symbol) asm("__real_" symbol)

namespace Fortran::frontend {
class CompilerInstance;
}

/// flang's functions have no argument that could carry these, so they are
/// those of the one job that is running in the process.
inline FlangHooks *currentHooks;
inline Fortran::frontend::CompilerInstance *currentInstance;

inline FlangHooks &hooksAt(FlangStep step) {
  currentHooks->stepsTaken |= step;
  return *currentHooks;
}

#endif
