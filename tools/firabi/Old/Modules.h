// Reads FIR, and runs flang's preparing passes.
#ifndef FIRABI_TOOLS_MODULES_H
#define FIRABI_TOOLS_MODULES_H

#include "Tool.h"

#include "mlir-c/IR.h"

/// The tool's one context. It is never destroyed: exiting is quicker.
MlirContext getContext(void);

bool isBytecode(Text text);

/// A null module after a diagnostic. `text` is not kept.
MlirModule parseModule(Text text, const char *name);

/// A null type after a diagnostic.
MlirType parseType(const char *text);

/// Runs those of flang's passes that create calls or change signatures, as
/// flang would with or without optimisation.
bool prepareModule(MlirModule module, bool optimizing);

#endif
