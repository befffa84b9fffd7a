// The pass: rewrites a module of FIR so that its calls follow the target's ABI.
#ifndef FIRABI_REWRITE_H
#define FIRABI_REWRITE_H

#include "firabi/Support.h"

#include "mlir-c/IR.h"
#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Each leaves one kind of value as it is, for debugging a pipeline. The result
/// does not follow the ABI.
typedef enum FirabiRewriteFlag {
  FIRABI_REWRITE_KEEP_CHARACTERS = 1 << 0,
  FIRABI_REWRITE_KEEP_COMPLEX = 1 << 1,
  FIRABI_REWRITE_KEEP_RECORDS = 1 << 2
} FirabiRewriteFlag;

/// Zero-initialise it. A NULL or empty string leaves the choice to the module;
/// a module with no triple is for the host. Later releases add fields only at
/// the end, and read them only under a new flag.
typedef struct FirabiRewriteOptions {
  const char *triple;
  const char *cpu;
  const char *tuneCPU;
  const char *features;
  const char *abi;
  unsigned flags; ///< A set of FirabiRewriteFlag.
} FirabiRewriteOptions;

/// Registers FIR and every other dialect that flang writes, and loads those
/// that must be loaded before parsing.
FIRABI_API void firabiLoadDialects(MlirContext context);

/// flang's abstract-result pass forgets that an indirect call which returns a
/// C_PTR or a C_FUNPTR is BIND(C). Call this before that pass, and after
/// fir-polymorphic-op, to leave a mark that the rewrite can still see.
FIRABI_API void firabiMarkBindCCalls(MlirModule module);

/// Rewrites a valid module. On failure it has emitted a diagnostic at each
/// place it could not lower, and the module is as it was. `options` may be
/// NULL.
FIRABI_API MlirLogicalResult
firabiRewriteModule(MlirModule module, const FirabiRewriteOptions *options);

/// The same as a pass on builtin.module, for mlirPassManagerAddOwnedPass. It
/// keeps its own copy of `options`. Its `ptr` is NULL if memory runs out.
FIRABI_API MlirPass
firabiCreateRewritePass(const FirabiRewriteOptions *options);

#ifdef __cplusplus
}
#endif
#endif
