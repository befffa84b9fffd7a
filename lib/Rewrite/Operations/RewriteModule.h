// Rewrites the attributes of a module.
#ifndef FIRABI_REWRITEMODULE_H
#define FIRABI_REWRITEMODULE_H

#include "ModuleTarget.h"

/// Writes the triple, processor, ABI and data layout into the module.
void rwRecordTarget(MlirOperation module, const ModuleTarget *resolved);

#endif
