// What the command line asks for.
#ifndef FIRABI_REQUEST_H
#define FIRABI_REQUEST_H

#include "Arguments.h"
#include "firabi/Plan.h"
#include "firabi/Rewrite.h"

typedef enum Format {
  FORMAT_TEXT,
  FORMAT_JSON,
  FORMAT_LLVM,
  FORMAT_MARKDOWN
} Format;

typedef struct Request {
  const char *input, *function;
  Arguments sources, headers; ///< For check.
  Arguments triples, flangOptions, clangOptions;
  FirabiRewriteOptions target;
  FirabiSignature signature; ///< The convention, regparm and named arguments.
  Format format;
  /// For Fortran source: flang's path, and a folder for its module files.
  const char *flang, *folder;
} Request;

#endif
