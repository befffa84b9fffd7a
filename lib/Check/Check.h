// Checks Fortran's BIND(C) entities against C headers, on each target.
#ifndef FIRABI_CHECK_H
#define FIRABI_CHECK_H

#include "Compilers.h"
#include "Findings.h"

typedef struct CheckJob {
  const Compilers *compilers;
  Words sources, headers;
  Words triples; ///< With none, the host is checked.
} CheckJob;

typedef struct SkippedTarget {
  const char *triple, *reason;
} SkippedTarget;

typedef struct CheckResult {
  Findings findings; ///< In the order of their places.
  Words targets;     ///< Those that were checked.
  struct {
    SkippedTarget *items;
    size_t count;
  } skipped;
  size_t numProcedures, numVariables; ///< The most on any target.
  size_t numErrors;                   ///< The other findings are warnings.
} CheckResult;

/// The result is in the memory of `task`. Returns false, having said why, if
/// the input cannot be read.
bool checkBindings(Task *task, const CheckJob *job, CheckResult *result);

#endif
