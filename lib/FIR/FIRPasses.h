// Those of flang's passes that the tools run.
#ifndef FIRABI_FIRPASSES_H
#define FIRABI_FIRPASSES_H

#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Makes flang's passes that create calls or change signatures known by name.
void firRegisterPreparingPasses(void);

/// As flang makes it. Made by name, it would merge blocks, and so turn shapes
/// into block arguments, which flang's later passes cannot take.
MlirPass firCreateAlgebraicSimplification(void);

#ifdef __cplusplus
}
#endif

#endif
