// What a comparison of two declarations finds.
#ifndef FIRABI_VERDICT_H
#define FIRABI_VERDICT_H

#include "Compilers.h"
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
  CODE_UNCHECKED,
  CODE_LENGTH,
  CODE_EXTENTS,
  CODE_ALIGNMENT,
  CODE_ORDER,
  CODE_CONSTANT,
  CODE_SIGN,
  NUM_CODES
} Code;

typedef struct Verdict {
  Severity severity;
  Code code;
  /// It follows its subject: "points to 8 bytes in Fortran and ...".
  const char *text;
  const char *advice; ///< May be NULL.
  const char *field;  ///< The one of a record that it is about; or NULL.
  const struct Verdict *next; ///< Another on the same subject, and no worse.
} Verdict;

/// Gathers verdicts on one subject. It must not move meanwhile.
typedef struct Verdicts {
  Verdict first, *last;
  size_t count;
} Verdicts;

typedef struct Matcher {
  Task *task;
  const FirabiTarget *target;
  FirabiTypeContext *types;
  const Compilers *compilers;
  Map *known; ///< The pairs of types that have been found to agree.
  /// The interned names of the derived types that have met a C record; or NULL.
  Map *paired;
} Matcher;

#define AGREED ((Verdict){.severity = SEVERITY_NONE})

#define FINDING(matcher, severity, code, ...)                                  \
  ((Verdict){(severity), (code),                                               \
             .text = formatIn((matcher)->task, __VA_ARGS__)})
#define MISTAKE(matcher, code, ...)                                            \
  FINDING(matcher, SEVERITY_ERROR, code, __VA_ARGS__)
#define DOUBT(matcher, code, ...)                                              \
  FINDING(matcher, SEVERITY_WARNING, code, __VA_ARGS__)

static inline Verdict advising(Verdict verdict, const char *advice) {
  verdict.advice = advice;
  return verdict;
}

/// Types that share their parts can have more wrong fields than could be
/// listed.
static inline bool isFull(const Verdicts *verdicts) {
  return verdicts->count >= 1000;
}

/// Leaves out an agreement.
void addVerdict(const Matcher *matcher, Verdicts *verdicts, Verdict verdict);

/// Puts `start` before its text, and before the texts of those that follow.
Verdict prefixed(const Matcher *matcher, const char *start, Verdict verdict);

#endif
