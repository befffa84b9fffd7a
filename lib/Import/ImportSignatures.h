// From functions and function types to plans.
#ifndef FIRABI_IMPORTSIGNATURES_H
#define FIRABI_IMPORTSIGNATURES_H

#include "FortranConventions.h"
#include "ImportTypes.h"
#include "firabi/Rewrite.h"

/// What a function's type leaves unsaid.
typedef struct Procedure {
  MlirType type;
  const FirabiFortranConvention *rules;
  FirabiConvention convention;
  size_t hostLink; ///< 1 + the index of that argument; 0 if there is none.
  bool isMarked;   ///< As C's, by the user.
  bool isInLLVMDialect, isVariadic;
  size_t numNamed;
} Procedure;

/// Of a func.func, a gpu.func or an llvm.func.
Procedure importProcedure(MlirOperation function);

/// Of a call that names no function of the module.
Procedure importCall(MlirOperation call);

/// A function or an indirect call with this attribute has the C signature of
/// the Fortran convention that it names.
#define CONVENTION_MARK "firabi.convention"
/// It marks a function or an indirect call as C's. firabiMarkBindCCalls puts it
/// on a callee's conversion.
#define BIND_C_MARK "firabi.bind_c"

/// LLVM's attribute "CConv" for one of x86's conventions; null for any other.
MlirAttribute spellConvention(MlirContext context, FirabiConvention convention);

/// Copies the two attributes, "CConv" and CONVENTION_MARK. Returns whether
/// `from` has either.
bool copyConventions(MlirOperation from, MlirOperation to);

/// Whether a function's first two inputs are its result's address and length.
bool returnsString(MlirType function);

/// Beside the FirabiRewriteFlag in a set `keep`: structs and arrays of the LLVM
/// dialect are C's. Otherwise they are lowered already.
enum { LOWER_LLVM_TYPES = 2 * FIRABI_REWRITE_KEEP_RECORDS };

/// Whether the pass leaves a value of this type as it is.
bool isKeptType(MlirType type, unsigned keep);

/// Plans `procedure`. `options` supplies what FIR cannot say: the convention,
/// regparm, the named arguments. It may be NULL.
FirabiPlan *planProcedure(Importer *importer, const Procedure *procedure,
                          const FirabiSignature *options, unsigned keep,
                          FirabiError *error);

#endif
