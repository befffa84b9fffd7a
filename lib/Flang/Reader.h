// A C API that reads Fortran source into FIR, with flang's front end.
#ifndef FIRABI_FLANG_READER_H
#define FIRABI_FLANG_READER_H

#include "Driver.h"

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// What the source says of a procedure, and FIR does not keep.
typedef struct FlangProcedure {
  MlirStringRef symbol, name;
  const MlirStringRef *dummyNames; ///< Empty for an alternate return.
  size_t numDummies;
} FlangProcedure;

/// Called for each definition and each interface body. It borrows `procedure`.
typedef void (*FlangProcedureVisitor)(const FlangProcedure *procedure,
                                      void *userData);

/// Compiles the one input of the job "PATH -fc1 ..." to FIR, in which every
/// interface body is declared, used or not. The caller owns the module and its
/// context. The module is null after flang's diagnostics; like flang, this may
/// also end the process.
MlirModule flangReadSource(FlangCommand job, FlangProcedureVisitor visit,
                           void *userData);

#ifdef __cplusplus
}
#endif
#endif
