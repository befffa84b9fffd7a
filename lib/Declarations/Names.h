// The source names of procedures, arguments and types.
#ifndef FIRABI_NAMES_H
#define FIRABI_NAMES_H

#include "Shape.h"
#include "Words.h"

typedef struct Function {
  Procedure procedure;
  MlirLocation location;
  const char *symbol, *name;
  bool isGenerated;    ///< By flang, rather than written by the user.
  Words argumentNames; ///< "" where one is unknown.
  /// As it was before it got a hidden result. Its type is null unless a
  /// convention applies to it.
  Interface external;
  size_t numHidden; ///< The first arguments, which are for its result.
} Function;

/// Fills in the names that a func.func or a gpu.func reveals.
void nameFunction(Task *task, MlirOperation op, Function *function);

/// Whether `wanted` is the procedure's Fortran name or its C name.
bool isCalled(const Function *function, const char *wanted);

/// A short description, close to Fortran's own.
const char *spellType(Task *task, MlirType type);

#endif
