// What the command line asks for.
#ifndef FIRABI_REQUEST_H
#define FIRABI_REQUEST_H

#include "Controls.h"
#include "ReportJob.h"

typedef enum Format {
  FORMAT_TEXT,
  FORMAT_JSON,
  FORMAT_LLVM,
  FORMAT_MARKDOWN,
  FORMAT_SARIF
} Format;

typedef struct Request {
  Task *task;
  Compilers compilers;
  ReportJob report; ///< For explain and compare.
  // For check and header:
  Words sources, headers;
  const char *build, *output, *baseline, *newBaseline;
  Controls controls;

  Words triples, namedTriples; ///< With those of --all, and without.
  struct {
    Choice *items;
    size_t count;
  } choices; ///< One for each -fconvention; at least one.
  Format format;
} Request;

#endif
