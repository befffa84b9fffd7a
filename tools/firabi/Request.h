// What the command line asks for.
#ifndef FIRABI_REQUEST_H
#define FIRABI_REQUEST_H

#include "ReportJob.h"

typedef enum Format {
  FORMAT_TEXT,
  FORMAT_JSON,
  FORMAT_LLVM,
  FORMAT_MARKDOWN
} Format;

typedef struct Request {
  Task *task;
  Compilers compilers;
  ReportJob report;       ///< For explain and compare.
  Words sources, headers; ///< For check.
  Words triples;
  struct {
    Choice *items;
    size_t count;
  } choices; ///< One for each -fconvention; at least one.
  Format format;
} Request;

#endif
