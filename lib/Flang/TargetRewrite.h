// Takes the place of flang's TargetRewrite pass, and of its list of targets.
#ifndef FIRABI_FLANG_TARGETREWRITE_H
#define FIRABI_FLANG_TARGETREWRITE_H

#include "mlir-c/IR.h"

/// Returns false once it has reported an error.
typedef bool (*FlangRewrite)(MlirModule module, void *userData);

/// Says what the pass does in every pipeline of this process.
void flangSetTargetRewrite(FlangRewrite rewrite, void *userData);

#endif
