// Finds the procedures in Fortran source, FIR, or a function type.
#ifndef FIRABI_INPUT_H
#define FIRABI_INPUT_H

#include "Compilers.h"
#include "Names.h"

typedef struct Input {
  Task task;
  MlirModule module;
  bool ownsContext;
  struct {
    Function *items;
    size_t count;
  } functions;
} Input;

/// `text` is a path, "-" or a function type. `wanted` names one procedure, and
/// `triple` a target; either may be NULL. Fails, having said why, if no
/// procedure is selected. Call destroyInput in any case.
bool loadInput(const Task *task, const Compilers *compilers, const char *text,
               const char *wanted, const char *triple, Input *input);
void destroyInput(Input *input);

#endif
