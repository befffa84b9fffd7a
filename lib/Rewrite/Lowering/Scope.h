// A module or a gpu.module, with the target that its functions are for.
#ifndef FIRABI_SCOPE_H
#define FIRABI_SCOPE_H

#include "ImportTypes.h"
#include "ModuleTarget.h"

/// With these attributes of a module, a later run knows what the first one did.
#define PLAIN_MARK "firabi.marked_only"
#define LOWERED_MARK "firabi.lowered"

typedef struct Scope {
  struct Scope *next;
  MlirOperation module;
  ModuleTarget target;
  unsigned stackAddressSpace;
  bool isPlain;   ///< It is not FIR, so only what is marked as C's is lowered.
  bool isLowered; ///< An earlier run has left structs or arrays as pieces.
  bool hasAggregatePieces; ///< So will this run.
  Importer importer;
  Map symbols;   ///< From a name to the Site that defines it.
  Map lowerings; ///< From a procedure to its Lowering.
  Map llvmTypes; ///< From a core type to its LLVM form.
  struct Lowering *allLowerings;
} Scope;

#endif
