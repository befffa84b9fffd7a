// Has flang turn Fortran source into FIR, for one target.
#ifndef FIRABI_SOURCE_H
#define FIRABI_SOURCE_H

#include "Reader.h"
#include "Request.h"

/// Fortran source is compiled anew for each target; all else is read once.
bool isFortranSource(const char *input);

/// A null module after a message. The caller owns it and its context.
MlirModule compileSource(const Request *request, const char *triple,
                         FlangProcedureVisitor visit, void *userData);

#endif
