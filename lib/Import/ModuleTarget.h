// Which target a module is for.
#ifndef FIRABI_MODULETARGET_H
#define FIRABI_MODULETARGET_H

#include "Arena.h"
#include "firabi/Rewrite.h"
#include "firabi/Target.h"

typedef struct ModuleTarget {
  FirabiTarget *target; ///< The caller takes it over.
  /// The values of the module's attributes to be; null where it has none.
  MlirAttribute triple, cpu, tuneCPU, features;
  bool isRetargeted; ///< The module names another target, or none.
  bool needsABIFlag; ///< The back end must be told of the ABI.
} ModuleTarget;

/// `options` override what `module` says of itself. Changes nothing.
bool resolveModuleTarget(MlirOperation module,
                         const FirabiRewriteOptions *options, Arena *arena,
                         ModuleTarget *resolved, FirabiError *error);

/// For a module with no driver behind it: it is to say all that its ABI needs.
bool requireABI(MlirOperation module, Arena *arena, ModuleTarget *resolved,
                FirabiError *error);

/// The triple that a nested module names or implies for itself, or NULL.
const char *ownTripleOf(MlirOperation module, Arena *arena);

#endif
