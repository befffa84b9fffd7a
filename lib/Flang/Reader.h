// A C API that reads Fortran source, with flang's front end.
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
  /// It borrows `entity`; a derived type's lives as long as the reading. With
  /// none, the job is to preprocess the source, as with -E.
  void (*visit)(const FlangEntity *entity, void *userData);
  void *userData;
  /// Where to put the FIR, in which every interface is declared, used or not.
  /// The caller then owns the module and its context, and only procedures are
  /// visited. With NULL, no FIR is made. The visits are then of procedures,
  /// BIND(C) variables and types, COMMON blocks, the constants of modules, and
  /// calls that have no interface or that pass a C_FUNLOC.
  MlirModule *module;
} FlangReading;

/// Reads the one input of the job "PATH -fc1 ...". Returns false after flang's
/// diagnostics; like flang, this may also end the process.
bool flangReadSource(FlangCommand job, FlangHooks *hooks, FlangReading reading);

#ifdef __cplusplus
}
#endif
#endif
