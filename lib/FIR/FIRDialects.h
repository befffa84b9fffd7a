// Registers flang's dialects.
#ifndef FIRABI_FIRDIALECTS_H
#define FIRABI_FIRDIALECTS_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// flang's own dialects, and its extensions of MLIR's.
void firRegisterDialects(MlirDialectRegistry registry);

#ifdef __cplusplus
}
#endif

#endif
