// What a comparison of two declarations finds.
#ifndef FIRABI_VERDICT_H
#define FIRABI_VERDICT_H

#include "SourceType.h"

typedef enum Severity {
  SEVERITY_NONE,
  SEVERITY_WARNING,
  SEVERITY_ERROR
} Severity;

typedef struct Verdict {
  Severity severity;
  const char *code; ///< One of those in docs/schema.json.
  const char *
      text; ///< It follows its subject: "points to 8 bytes in Fortran and ...".
  const char *advice; ///< May be NULL.
} Verdict;

typedef struct Matcher {
  Arena *arena;
  const FirabiTarget *target;
  FirabiTypeContext *types;
} Matcher;

#define AGREED ((Verdict){.severity = SEVERITY_NONE})

#define FINDING(matcher, severity, code, ...)                                  \
  ((Verdict){(severity), (code), formatIn((matcher)->arena, __VA_ARGS__), NULL})
#define MISTAKE(matcher, code, ...)                                            \
  FINDING(matcher, SEVERITY_ERROR, code, __VA_ARGS__)
#define DOUBT(matcher, code, ...)                                              \
  FINDING(matcher, SEVERITY_WARNING, code, __VA_ARGS__)

static inline Verdict advising(Verdict verdict, const char *advice) {
  verdict.advice = advice;
  return verdict;
}

#endif
