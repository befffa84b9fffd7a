// What the first phase asks only of MLIR that is not flang's.
#ifndef FIRABI_WITHOUTFIR_H
#define FIRABI_WITHOUTFIR_H

#include "Site.h"

/// Whether only what is marked as C's is to be lowered in it.
bool rwIsPlainModule(const Builder *builder, MlirOperation module);

/// Why a planned llvm.call or llvm.invoke cannot be lowered; or NULL.
const char *rwFaultOfLLVMCall(const Site *call);

/// For a function of this type that is not C's.
void rwWarnIfUnmarked(const Site *function, MlirType type);

#endif
