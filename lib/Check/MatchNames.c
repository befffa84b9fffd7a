#include "MatchNames.h"

#include "MatchCall.h"
#include "MatchStorage.h"
#include "Spelling.h"
#include "Wording.h"

#include <string.h>

typedef struct Inquiry {
  const Matcher *matcher;
  const Bindings *bindings;
  Headers *headers;
  Findings *findings;
  const Binding *binding;
  const CName *other; ///< For the note; may be NULL.
} Inquiry;

static bool isProcedure(const Binding *binding) {
  return binding->declaration.type->form == FORM_FUNCTION;
}

static Finding findingFor(const Inquiry *inquiry, const char *subject,
                          Verdict verdict) {
  const Declaration *own = &inquiry->binding->declaration;
  verdict.text = formatIn(inquiry->matcher->task, "%s: %s %s", own->name,
                          subject, verdict.text);
  Finding finding = {verdict, own->name, inquiry->binding->symbol,
                     .place = own->place};
  if (inquiry->other) {
    finding.notePlace = placeInHeader(inquiry->other->declared.place);
    finding.note = spellDeclaration(inquiry->headers, inquiry->other);
  }
  return finding;
}

static void file(const Inquiry *inquiry, Finding finding) {
  addFinding(inquiry->findings, &finding,
             firabiTargetGetTriple(inquiry->matcher->target));
}

static void report(const Inquiry *inquiry, const char *subject,
                   Verdict verdict) {
  if (verdict.severity)
    file(inquiry, findingFor(inquiry, subject, verdict));
}

static void reportOnName(const Inquiry *inquiry, Verdict verdict) {
  report(inquiry,
         formatIn(inquiry->matcher->task, "the C name '%s'",
                  inquiry->binding->symbol),
         verdict);
}

/// The first with that C name; with `mustDefine`, the first that has a body.
static const Binding *findBinding(const Bindings *bindings, const char *symbol,
                                  bool mustDefine) {
  for (const Binding *each = bindings->items;
       each < bindings->items + bindings->count; ++each)
    if ((each->isDefined || !mustDefine) && !strcmp(each->symbol, symbol))
      return each;
  return NULL;
}

/// What Fortran defines links without a header, as a callback does. Only a name
/// that is nearly a declared one is then worth a word.
static void reportUndeclared(Inquiry *inquiry) {
  const Matcher *matcher = inquiry->matcher;
  const char *symbol = inquiry->binding->symbol;
  bool isDefined = findBinding(inquiry->bindings, symbol, true);
  size_t length = strlen(symbol);
  inquiry->other =
      findNearestName(matcher->task, inquiry->headers, symbol,
                      isDefined ? minOf(2, length / 4) : (length + 2) / 3);
  if (isDefined &&
      (!inquiry->other ||
       findBinding(inquiry->bindings, inquiry->other->declared.name, false)))
    return;
  Verdict verdict =
      FINDING(matcher, isDefined ? SEVERITY_WARNING : SEVERITY_ERROR,
              CODE_UNDECLARED, "is in no header");
  reportOnName(
      inquiry,
      advising(verdict,
               inquiry->other
                   ? formatIn(matcher->task, "did you mean '%s'?",
                              inquiry->other->declared.name)
                   : "name the header that declares it with --header"));
}

static void matchProcedure(const Inquiry *inquiry, const SourceType *c) {
  const SourceType *own = inquiry->binding->declaration.type;
  if (!own->hasPrototype)
    return;
  bool isDefined =
      findBinding(inquiry->bindings, inquiry->binding->symbol, true);
  CallVerdicts verdicts = matchCall(inquiry->matcher, own, c, !isDefined);
  report(inquiry, "it", verdicts.whole);
  for (size_t i = 0; i <= own->numMembers; ++i) {
    if (!verdicts.values[i].severity)
      continue;
    Finding finding = findingFor(inquiry, subjectOf(inquiry->matcher, own, i),
                                 verdicts.values[i]);
    finding.argument = i;
    if (i && own->members[i - 1].place.file)
      finding.place = own->members[i - 1].place;
    file(inquiry, finding);
  }
}

static void matchVariable(const Inquiry *inquiry, const SourceType *c) {
  const Matcher *matcher = inquiry->matcher;
  const SourceType *own = inquiry->binding->declaration.type;
  SourceType completed = *c;
  if (own->layout && c->form == FORM_VALUE && c->isSequence &&
      c->inner->layout->size)
    completed.layout = firabiTypeGetArray(
        matcher->types, c->inner->layout,
        maxOf(own->layout->size / c->inner->layout->size, 1), NULL);
  if (own->layout && completed.layout)
    report(inquiry, "the variable", matchStorage(matcher, own, &completed));
  else if (c->form != FORM_OPAQUE)
    report(
        inquiry, "the variable",
        DOUBT(
            matcher, CODE_UNCHECKED,
            "is not checked: its type has no layout that firabi can describe"));
}

static void matchBinding(Inquiry *inquiry) {
  static const char *const faults[] = {
      [NAME_STATIC] = "is static in C, so it has no symbol",
      [NAME_THREAD_LOCAL] = "is thread-local in C",
      [NAME_MACRO] = "is only a macro",
      [NAME_CONSTANT] = "is only a constant of an enum"};
  const Matcher *matcher = inquiry->matcher;
  const CName *name = inquiry->other =
      findCName(inquiry->headers, inquiry->binding->symbol);
  if (!name) {
    reportUndeclared(inquiry);
    return;
  }
  if (name->kind != NAME_EXTERNAL) {
    reportOnName(inquiry,
                 MISTAKE(matcher, CODE_UNLINKABLE, "%s", faults[name->kind]));
    return;
  }
  const char *label = labelOf(name);
  if (label)
    reportOnName(inquiry, DOUBT(matcher, CODE_LABEL,
                                "stands in C for the symbol '%s'", label));
  const SourceType *c =
      importCDeclaration(&inquiry->headers->importer, &name->declared).type;
  if (isProcedure(inquiry->binding) != (c->form == FORM_FUNCTION))
    reportOnName(inquiry,
                 MISTAKE(matcher, CODE_CLASS, "is a %s in C",
                         c->form == FORM_FUNCTION ? "function" : "variable"));
  else
    (isProcedure(inquiry->binding) ? matchProcedure : matchVariable)(inquiry,
                                                                     c);
}

/// flang converts an actual argument to the type in the first interface that it
/// saw, as if by assignment.
static bool isConvertedSafely(const SourceType *a, const SourceType *b) {
  if (!a || !b || !a->layout || !b->layout)
    return !a == !b;
  return a->layout == b->layout ||
         (isScalar(a->layout) && isScalar(b->layout) &&
          isSameScalar(a->layout, b->layout)) ||
         (isRecord(a->layout) && isRecord(b->layout) &&
          a->layout->size == b->layout->size);
}

static const char *findDisagreement(const Matcher *matcher,
                                    const SourceType *own,
                                    const SourceType *first, bool isVariadic) {
  if (own->numMembers != first->numMembers)
    return isVariadic ? NULL : "the count of arguments";
  for (size_t i = 0; i < own->numMembers; ++i)
    if (!isConvertedSafely(own->members[i].type, first->members[i].type))
      return formatIn(matcher->task, "argument %zu, %s", i + 1,
                      own->members[i].name);
  return isConvertedSafely(own->inner, first->inner) ? NULL : "the result";
}

static void matchTwin(const Inquiry *inquiry) {
  const Matcher *matcher = inquiry->matcher;
  const Binding *first =
      findBinding(inquiry->bindings, inquiry->binding->symbol, false);
  const SourceType *own = inquiry->binding->declaration.type;
  if (first == inquiry->binding || !own->hasPrototype ||
      !first->declaration.type->hasPrototype)
    return;
  const CName *name = findCName(inquiry->headers, first->symbol);
  bool isVariadic =
      name && name->kind == NAME_EXTERNAL &&
      importCDeclaration(&inquiry->headers->importer, &name->declared)
          .type->isVariadic;
  const char *what =
      findDisagreement(matcher, own, first->declaration.type, isVariadic);
  if (!what)
    return;
  Finding finding =
      findingFor(inquiry, "it",
                 MISTAKE(matcher, CODE_TWIN,
                         "disagrees with another interface to '%s' about %s",
                         first->symbol, what));
  finding.notePlace = first->declaration.place;
  finding.note =
      formatIn(matcher->task,
               "%s is the other; where flang sees both, it calls by the first",
               first->declaration.name);
  file(inquiry, finding);
}

void matchBindings(const Matcher *matcher, const Bindings *bindings,
                   Headers *headers, Findings *findings) {
  for (size_t i = 0; i < bindings->count; ++i) {
    Inquiry inquiry = {
        matcher, bindings, headers, findings, &bindings->items[i], NULL};
    matchBinding(&inquiry);
    matchTwin(&inquiry);
  }
}
