#include "MatchNamesakes.h"

#include "MatchStorage.h"

#include <stdlib.h>
#include <string.h>

static bool isPublic(const Headers *headers, const CName *name) {
  return name->declared.place.file && !isPrivate(headers, name);
}

/// Several libraries may use one name, in any case, so one that agrees is
/// enough. Otherwise the first is reported.
static void settle(const Inquiry *inquiry, Outcome *outcome,
                   const char *subject, Verdict verdict) {
  if (!outcome->isCompared)
    report(inquiry, subject, NULL, verdict);
  outcome->isCompared = true;
  outcome->isSettled = !verdict.severity;
  if (outcome->isSettled)
    outcome->pending.count = 0;
  for (size_t i = 0; i < outcome->pending.count; ++i)
    outcome->pending.items[i].verdict.severity = SEVERITY_WARNING;
}

static void matchRecord(Inquiry *inquiry, Outcome *outcome) {
  const SourceType *own = inquiry->binding->declaration.type;
  // A type that only holds a C_PTR is a handle to its namesake.
  if (!own->layout ||
      (own->numMembers == 1 && own->members->type->form == FORM_POINTER))
    return;
  CNames names = findCNames(inquiry->headers, inquiry->binding->symbol);
  for (size_t i = 0; i < names.count && !outcome->isSettled; ++i) {
    inquiry->other = names.items[i];
    const SourceType *c = inquiry->other->kind == NAME_TYPE &&
                                  isPublic(inquiry->headers, inquiry->other)
                              ? importOther(inquiry)
                              : NULL;
    if (!c || !c->layout || !isRecord(c->layout))
      continue;
    Matcher matcher = *inquiry->matcher;
    matcher.paired = NULL;
    settle(inquiry, outcome, "the type", matchStorage(&matcher, own, c));
  }
}

/// A literal without its kind, or a string without its quotes and last NUL.
static const char *plainValueOf(Task *task, const Binding *binding) {
  const char *value = binding->value;
  if (*value == '"') {
    const char *end = strstr(value, "\\000\"");
    return formatIn(task, "%.*s",
                    (int)((end ? end : strrchr(value, '"')) - value - 1),
                    value + 1);
  }
  if (*value == '.')
    return value[1] == 't' ? "1" : "0";
  return formatIn(task, "%.*s", (int)strcspn(value, "_"), value);
}

static bool isNumber(const char *text) {
  char *end = NULL;
  (void)strtod(text, &end);
  return end != text && (!*end || *end == 'u' || *end == 'U');
}

/// Whether Fortran's constant can be held against C's at all.
static bool isComparable(const Binding *binding, const char *own,
                         ClangValue theirs) {
  if (*binding->value == '"')
    return theirs.kind == CLANG_STRING && !strpbrk(own, "\\\"");
  return (theirs.kind == CLANG_INTEGER || theirs.kind == CLANG_REAL) &&
         isNumber(own);
}

/// Fortran has no sign for an unsigned constant, and may round a real anew.
static bool isSameValue(const FirabiType *type, const char *own,
                        ClangValue theirs) {
  if (theirs.kind == CLANG_STRING)
    return !strcmp(own, theirs.text);
  long double a = strtold(own, NULL);
  long double b = strtold(theirs.text, NULL);
  if (isReal(type))
    return __builtin_fabsl(a - b) <=
           __builtin_fabsl(b) * (type->size < 8 ? 2e-7L : 4e-16L);
  if (type->kind == FIRABI_TYPE_LOGICAL)
    return (a == 0) == (b == 0);
  long double range = 256;
  for (uint64_t size = 1; size <= 8; range *= range, size *= 2)
    if (size >= type->size && __builtin_fabsl(a - b) == range && a * b < 0)
      return true;
  return a == b;
}

typedef struct Candidates {
  const CName **items;
  size_t count;
} Candidates;

static void addCandidates(Task *task, const Headers *headers,
                          const Binding *binding, Candidates *candidates) {
  CNames names = findCNames(headers, binding->symbol);
  for (size_t i = 0; i < names.count; ++i)
    if (names.items[i]->kind != NAME_TYPE &&
        names.items[i]->declared.kind != CLANG_FUNCTION_NAME &&
        isPublic(headers, names.items[i]))
      APPEND(task, candidates, names.items[i]);
}

static void matchConstant(Inquiry *inquiry, Outcome *outcome, Candidates names,
                          const ClangValue *values) {
  const Binding *binding = inquiry->binding;
  const Matcher *matcher = inquiry->matcher;
  const FirabiType *type = binding->declaration.type->layout;
  const char *own = plainValueOf(matcher->task, binding);
  const char *quote = *binding->value == '"' ? "'" : "";
  // flang writes all the digits of a real.
  const char *shown =
      isReal(type) ? formatIn(matcher->task, "%.*Lg", type->size < 8 ? 9 : 17,
                              strtold(own, NULL))
                   : own;
  for (size_t i = 0; i < names.count && !outcome->isSettled; ++i) {
    inquiry->other = names.items[i];
    if (isComparable(binding, own, values[i]))
      settle(inquiry, outcome, "the constant",
             isSameValue(type, own, values[i])
                 ? AGREED
                 : DOUBT(matcher, CODE_CONSTANT,
                         "is %s%s%s in Fortran and %s%s%s in C", quote, shown,
                         quote, quote, values[i].text, quote));
  }
}

void matchNamesakes(Search *search, const Matcher *matcher, Headers *headers) {
  const Bindings *bindings = search->bindings;
  Candidates all = {0};
  size_t *starts =
      allocateIn(matcher->task, bindings->count + 1, sizeof *starts);
  for (size_t i = 0; i < bindings->count; ++i) {
    const Binding *binding = &bindings->items[i];
    if (binding->kind == BINDING_CONSTANT && !search->outcomes[i].isSettled &&
        binding->declaration.type->layout)
      addCandidates(matcher->task, headers, binding, &all);
    starts[i + 1] = all.count;
  }
  const ClangValue *values = evaluateNames(headers, all.items, all.count);
  for (size_t i = 0; i < bindings->count; ++i) {
    Outcome *outcome = &search->outcomes[i];
    Inquiry inquiry = {matcher, &bindings->items[i], &outcome->pending,
                       .headers = headers};
    if (starts[i + 1] > starts[i])
      matchConstant(
          &inquiry, outcome,
          (Candidates){all.items + starts[i], starts[i + 1] - starts[i]},
          values + starts[i]);
    else if (inquiry.binding->kind == BINDING_RECORD)
      matchRecord(&inquiry, outcome);
  }
}
