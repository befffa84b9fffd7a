// From functions and function types to plans.
#ifndef FIRABI_IMPORTSIGNATURES_H
#define FIRABI_IMPORTSIGNATURES_H

#include "ImportTypes.h"
#include "firabi/Plan.h"

/// What a function's type leaves unsaid.
typedef struct Procedure {
  MlirType type;
  bool followsC; ///< BIND(C), or in a C library.
  bool isKernel;
  size_t hostLink; ///< 1 + the index of that argument; 0 if there is none.
} Procedure;

/// Of a func.func or a gpu.func.
Procedure importProcedure(MlirOperation function);

/// Whether the pass leaves a value of this type as it is; `keep` is a set of
/// FirabiRewriteFlag.
bool isKeptType(MlirType type, unsigned keep);

/// Plans `procedure`. `options` supplies what FIR cannot say: the convention,
/// regparm, the named arguments. It may be NULL.
FirabiPlan *planProcedure(Importer *importer, const Procedure *procedure,
                          const FirabiSignature *options, unsigned keep,
                          FirabiError *error);

#endif
