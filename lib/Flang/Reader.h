// A C API that reads Fortran source into FIR, with flang's front end.
#ifndef FIRABI_FLANG_READER_H
#define FIRABI_FLANG_READER_H

#include "Driver.h"
#include "Entity.h"
#include "Hooks.h"

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct FlangReading {
  /// Is called for each procedure that the source defines or gives an interface
  /// and for each BIND(C) variable. It borrows `entity`. With none, the job
  /// is to preprocess the source, as with -E.
  void (*visit)(const FlangEntity *entity, void *userData);
  void *userData;
  /// Where to put the FIR, in which every interface is declared, used or not.
  /// The caller then owns the module and its context. May be NULL.
  MlirModule *module;
} FlangReading;

/// Reads the one input of the job "PATH -fc1 ...". Returns false after flang's
/// diagnostics; like flang, this may also end the process.
bool flangReadSource(FlangCommand job, FlangHooks *hooks, FlangReading reading);

#ifdef __cplusplus
}
#endif
#endif
