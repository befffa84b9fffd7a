// What a comparison of two declarations finds.
#ifndef FIRABI_VERDICT_H
#define FIRABI_VERDICT_H

#include "SourceType.h"

/// The kinds of finding; docs/checking-bindings.md explains them.
typedef enum Code {
  CODE_COUNT,
  CODE_CLASS,
  CODE_WIDTH,
  CODE_PASSING,
  CODE_REFERENT,
  CODE_LAYOUT,
  CODE_DESCRIPTOR,
  CODE_RESULT,
  CODE_TRAVEL,
  CODE_VARIADIC,
  CODE_CONVENTION,
  CODE_UNDECLARED,
  CODE_UNLINKABLE,
  CODE_LABEL,
  CODE_TWIN,
  CODE_UNCHECKED
} Code;

typedef struct Verdict {
  Severity severity;
  Code code;
  /// It follows its subject: "points to 8 bytes in Fortran and ...".
  const char *text;
  const char *advice; ///< May be NULL.
} Verdict;

typedef struct Matcher {
  Task *task;
  const FirabiTarget *target;
  FirabiTypeContext *types;
  Map *known; ///< What MatchStorage.c has learnt of this target's types.
} Matcher;

#define AGREED ((Verdict){.severity = SEVERITY_NONE})

#define FINDING(matcher, severity, code, ...)                                  \
  ((Verdict){(severity), (code), formatIn((matcher)->task, __VA_ARGS__), NULL})
#define MISTAKE(matcher, code, ...)                                            \
  FINDING(matcher, SEVERITY_ERROR, code, __VA_ARGS__)
#define DOUBT(matcher, code, ...)                                              \
  FINDING(matcher, SEVERITY_WARNING, code, __VA_ARGS__)

static inline Verdict advising(Verdict verdict, const char *advice) {
  verdict.advice = advice;
  return verdict;
}

#endif
