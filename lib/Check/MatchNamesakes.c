#include "MatchNamesakes.h"

#include "MatchStorage.h"

#include <stdlib.h>
#include <string.h>

/// What a source file names for itself, no binding means.
static bool isPublic(const Headers *headers, const CName *name) {
  return name->declared.place.file &&
         !(headers->unit->isSource && name->declared.isInNamedHeader);
}

static void matchRecord(Inquiry *inquiry, Outcome *outcome) {
  const SourceType *own = inquiry->binding->declaration.type;
  // A type that only holds a C_PTR is a handle to its namesake.
  if (!own->layout ||
      (own->numMembers == 1 && own->members->type->form == FORM_POINTER))
    return;
  CNames names = findCNames(inquiry->headers, inquiry->binding->symbol);
  for (size_t i = 0; i < names.count && !outcome->isCompared; ++i) {
    inquiry->other = names.items[i];
    const SourceType *c = inquiry->other->kind == NAME_TYPE &&
                                  isPublic(inquiry->headers, inquiry->other)
                              ? importOther(inquiry)
                              : NULL;
    if (!c || !c->layout || !isRecord(c->layout))
      continue;
    outcome->isCompared = true;
    Matcher matcher = *inquiry->matcher;
    matcher.paired = NULL;
    report(inquiry, "the type", NULL, matchStorage(&matcher, own, c));
  }
  for (size_t i = 0; i < outcome->pending.count; ++i)
    outcome->pending.items[i].verdict.severity = SEVERITY_WARNING;
}

/// A literal without its kind.
static const char *plainValueOf(Task *task, const Binding *binding) {
  const char *value = binding->value;
  if (*value == '"')
    return formatIn(task, "%.*s", (int)strlen(value) - 2, value + 1);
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
    return theirs.kind == CLANG_STRING && !strpbrk(own, "\\\"") &&
           strlen(own) == binding->declaration.type->layout->size;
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
  long double range = 1;
  for (uint64_t i = 0; i < type->size; ++i)
    range *= 256;
  return a == b || (a < 0 && a + range == b) || (b < 0 && b + range == a);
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

/// C may have the name in several cases, of which any may be meant.
static void matchConstant(Inquiry *inquiry, Outcome *outcome, Candidates names,
                          const ClangValue *values) {
  const Binding *binding = inquiry->binding;
  const Matcher *matcher = inquiry->matcher;
  const char *own = plainValueOf(matcher->task, binding);
  const char *differing = NULL;
  for (size_t i = 0; i < names.count; ++i) {
    if (!isComparable(binding, own, values[i]))
      continue;
    outcome->isCompared = true;
    if (isSameValue(binding->declaration.type->layout, own, values[i]))
      return;
    inquiry->other = names.items[i];
    differing = values[i].text;
  }
  const char *quote = *binding->value == '"' ? "'" : "";
  if (differing)
    report(inquiry, "the constant", NULL,
           DOUBT(matcher, CODE_CONSTANT, "is %s%s%s in Fortran and %s%s%s in C",
                 quote, own, quote, quote, differing, quote));
}

void matchNamesakes(Search *search, const Matcher *matcher, Headers *headers) {
  const Bindings *bindings = search->bindings;
  Candidates all = {0};
  size_t *starts =
      allocateIn(matcher->task, bindings->count + 1, sizeof *starts);
  for (size_t i = 0; i < bindings->count; ++i) {
    const Binding *binding = &bindings->items[i];
    if (binding->kind == BINDING_CONSTANT && !search->outcomes[i].isCompared &&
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
