// Finds the procedures in Fortran source, FIR, or a function type.
#ifndef FIRABI_INPUT_H
#define FIRABI_INPUT_H

#include "Names.h"
#include "Request.h"

typedef struct Input {
  MlirModule module;
  bool ownsContext;
  Function *functions;
  size_t count;
} Input;

/// `triple` may be NULL. Fails, having said why, if no procedure is selected.
bool loadInput(const Request *request, const char *triple, Input *input);
void destroyInput(Input *input);

#endif
