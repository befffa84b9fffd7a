// What a report is to be about.
#ifndef FIRABI_REPORTJOB_H
#define FIRABI_REPORTJOB_H

#include "Choice.h"
#include "Compilers.h"

typedef struct ReportJob {
  const Compilers *compilers;
  const char *input;         ///< A path, "-" or a function type.
  const char *function;      ///< NULL for all.
  FirabiSignature signature; ///< The convention, regparm and named arguments.
  Choice choice;
  /// Several conventions are being compared, flang's perhaps among them.
  bool comparesConventions;
  bool wantsDeclarationsOnly;
  /// What one target lacks is then a result, and no error to tell of.
  bool isComparison;
} ReportJob;

#endif
