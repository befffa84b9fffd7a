// Takes the place of flang's TargetRewrite pass, and of its list of targets.
#ifndef FIRABI_TARGETREWRITE_H
#define FIRABI_TARGETREWRITE_H

#include "mlir-c/IR.h"

/// Each returns false once it has reported an error.
typedef struct FlangPasses {
  /// Runs after flang's optimisations, while procedures are still boxed and
  /// results are still abstract.
  bool (*prepare)(MlirModule module, void *userData);
  bool (*rewrite)(MlirModule module, void *userData);
  void *userData;
} FlangPasses;

/// Says what the passes do in every pipeline of this process.
void flangSetPasses(FlangPasses passes);

#endif
