// A module or a gpu.module, with the target that its functions are for.
#ifndef FIRABI_SCOPE_H
#define FIRABI_SCOPE_H

#include "ImportTypes.h"
#include "ModuleTarget.h"

typedef struct Scope {
  struct Scope *next;
  MlirOperation module;
  ModuleTarget target;
  unsigned stackAddressSpace;
  Importer importer;
  Map symbols;   ///< From a name to the Site that defines it.
  Map lowerings; ///< From a procedure to its Lowering.
  Map llvmTypes; ///< From a core type to its LLVM form.
  struct Lowering *allLowerings;
} Scope;

#endif
