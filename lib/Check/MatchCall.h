// Compares a Fortran procedure with a C function.
#ifndef FIRABI_MATCHCALL_H
#define FIRABI_MATCHCALL_H

#include "Verdict.h"

typedef struct CallVerdicts {
  Verdict whole;   ///< On the count of arguments, or the convention.
  Verdict *values; ///< The result, then each of Fortran's arguments.
} CallVerdicts;

CallVerdicts matchCall(const Matcher *matcher, const SourceType *fortran,
                       const SourceType *c, bool fortranCalls);

/// Such as "argument 1, n," or "the result", to stand before a verdict's text.
const char *subjectOf(const Matcher *matcher, const SourceType *fortran,
                      size_t index);

#endif
