// Checks a project's Fortran declarations against its C ones, on each target.
#ifndef FIRABI_CHECK_H
#define FIRABI_CHECK_H

#include "Findings.h"
#include "Project.h"

typedef struct CheckJob {
  const Compilers *compilers;
  const Project *project;
  /// With none of either, the project's own target is checked. A spare one is
  /// left out if its C library is not installed.
  Words triples, spareTriples;
} CheckJob;

/// What could not be checked on a target, and why.
typedef struct Gap {
  const char *triple, *reason;
  const char *file; ///< NULL if it is the whole target.
  bool isFailure;
} Gap;

typedef struct Counts {
  size_t procedures, variables, calls, records, constants;
} Counts;

typedef struct CheckResult {
  Findings findings; ///< In the order of their places.
  Words targets;     ///< Those that were checked.
  struct {
    Gap *items;
    size_t count;
  } gaps;
  Counts counts;    ///< The most on any target.
  size_t numKnown;  ///< Findings that a baseline has taken away.
  bool hasCompared; ///< Something has met its C declaration, or needed one.
} CheckResult;

/// The result is in the memory of `task`. Returns false, having said why, if
/// the check cannot start.
bool checkBindings(Task *task, const CheckJob *job, CheckResult *result);

/// Why the check as a whole cannot be trusted to pass; or NULL.
const char *findShortfall(Task *task, const CheckResult *result);

#endif
