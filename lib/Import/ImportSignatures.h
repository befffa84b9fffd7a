// From functions and function types to plans.
#ifndef FIRABI_IMPORTSIGNATURES_H
#define FIRABI_IMPORTSIGNATURES_H

#include "ImportTypes.h"
#include "firabi/Plan.h"

/// What a function's type leaves unsaid.
typedef struct Procedure {
  MlirType type;
  bool followsC; ///< BIND(C), or in a C library.
  bool isBindC;  ///< Then a string has no hidden length (Fortran 2018 18.3.6).
  bool isInSystemLibrary; ///< flang itself calls it, in libm or libgcc.
  bool isKernel;
  size_t hostLink; ///< 1 + the index of that argument; 0 if there is none.
} Procedure;

/// Of a func.func or a gpu.func.
Procedure importProcedure(MlirOperation function);

/// Of a call that names no function of the module.
Procedure importCall(MlirOperation call);

/// The attribute with which firabiMarkBindCCalls marks a callee's conversion.
#define BIND_C_MARK "firabi.bind_c"

/// Whether the pass leaves a value of this type as it is; `keep` is a set of
/// FirabiRewriteFlag.
bool isKeptType(MlirType type, unsigned keep);

/// Plans `procedure`. `options` supplies what FIR cannot say: the convention,
/// regparm, the named arguments. It may be NULL.
FirabiPlan *planProcedure(Importer *importer, const Procedure *procedure,
                          const FirabiSignature *options, unsigned keep,
                          FirabiError *error);

#endif
