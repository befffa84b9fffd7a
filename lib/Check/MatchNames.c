#include "MatchNames.h"

#include "MatchCall.h"
#include "MatchStorage.h"

#include <string.h>

static void matchProcedure(const Inquiry *inquiry, const SourceType *c,
                           bool fortranCalls) {
  const Matcher *matcher = inquiry->matcher;
  const SourceType *own = inquiry->binding->declaration.type;
  if (!own->hasPrototype)
    return;
  CallVerdicts verdicts = matchCall(matcher, own, c, fortranCalls);
  BindingKind kind = inquiry->binding->kind;
  // Without BIND(C), it is C's side that can be mended.
  for (size_t i = 0; !inquiry->binding->isBindC && i <= own->numMembers + 1;
       ++i) {
    Verdict *verdict = i ? &verdicts.values[i - 1] : &verdicts.whole;
    if (verdict->code != CODE_UNCHECKED && verdict->code != CODE_SIGN)
      verdict->advice = kind == BINDING_PROCEDURE
                            ? "`firabi header` writes the right prototype"
                            : NULL;
  }
  if (kind != BINDING_FUNLOCS)
    report(inquiry, kind == BINDING_CALL ? "the call" : "it", NULL,
           verdicts.whole);
  for (size_t i = 0; i <= own->numMembers; ++i) {
    const Declaration *argument = i ? &own->members[i - 1] : NULL;
    if (verdicts.values[i].severity &&
        (kind != BINDING_FUNLOCS || (i && argument->isGiven)))
      report(inquiry, subjectOf(matcher, own, i), argument, verdicts.values[i]);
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
  // Fortran 2018, 8.10.2.5: blank COMMON need not be as long in every scope.
  if (!*inquiry->binding->declaration.name && own->layout && completed.layout &&
      own->layout->size < completed.layout->size &&
      hasSameFields(matcher, completed.layout, own->layout))
    return;
  if (inquiry->other->declared.alignment)
    completed.alignment = inquiry->other->declared.alignment;
  Verdict verdict =
      own->layout && completed.layout ? matchStorage(matcher, own, &completed)
      : c->form == FORM_OPAQUE
          ? AGREED
          : DOUBT(matcher, CODE_UNCHECKED,
                  "is not checked: its type has no layout that firabi can "
                  "describe");
  // The linker may take C's definition, and its alignment with it.
  if (!verdict.severity && completed.layout &&
      (verdict = matchAlignment(matcher, own, &completed, true)).severity)
    verdict.severity = SEVERITY_WARNING;
  report(inquiry, "the variable", NULL, verdict);
}

static void matchDeclaration(const Inquiry *inquiry, Outcome *outcome) {
  const Binding *binding = inquiry->binding;
  const SourceType *c = importOther(inquiry);
  bool isFunction = c->form == FORM_FUNCTION;
  outcome->isCompared = true;
  outcome->symbol->isVariadic |= c->isVariadic;
  if (isFunction == (binding->kind == BINDING_VARIABLE))
    reportOnName(inquiry, MISTAKE(inquiry->matcher, CODE_CLASS, "is a %s in C",
                                  isFunction ? "function" : "variable"));
  else if (isFunction)
    matchProcedure(inquiry, c, !outcome->symbol->isDefined);
  else
    matchVariable(inquiry, c);
}

/// A library may keep a function for those who cannot use its macro, and
/// declare that only under another #if.
static void matchHiddenFunction(Inquiry *inquiry, Outcome *outcome) {
  const char *alias = inquiry->other->declared.label;
  const CName *other = alias ? findCName(inquiry->headers, alias) : NULL;
  outcome->isCompared = true;
  if (other && other->declared.kind == CLANG_FUNCTION_NAME) {
    inquiry->other = other;
    matchDeclaration(inquiry, outcome);
  } else {
    reportOnName(
        inquiry,
        DOUBT(inquiry->matcher, CODE_UNCHECKED,
              "is a macro here, and a function only under another #if"));
  }
}

/// Why C has no symbol of that name; or NULL.
static const char *findLinkFault(const Inquiry *inquiry) {
  static const char *const faults[] = {
      [NAME_STATIC] = "is static in C, so it has no symbol",
      [NAME_THREAD_LOCAL] = "is thread-local in C",
      [NAME_MACRO] = "is only a macro",
      [NAME_CONSTANT] = "is only a constant of an enum"};
  const CName *name = inquiry->other;
  return name->kind == NAME_EXTERNAL && labelOf(name) &&
                 (name->declared.isOverloaded || name->declared.isDefinition)
             ? formatIn(inquiry->matcher->task, "has in C the symbol '%s'",
                        labelOf(name))
             : faults[name->kind];
}

static void matchSymbol(Inquiry *inquiry, Outcome *outcome) {
  const Binding *binding = inquiry->binding;
  const CName *name = inquiry->other;
  const char *fault = findLinkFault(inquiry);
  // Where both define it, they are parts of different programs.
  if (outcome->symbol->isDefined && (binding->kind == BINDING_CALL ||
                                     (isPrivate(inquiry->headers, name) &&
                                      (fault || name->declared.isDefinition))))
    return;
  if (!fault) {
    if (labelOf(name) && binding->kind != BINDING_FUNLOCS)
      reportOnName(inquiry,
                   DOUBT(inquiry->matcher, CODE_LABEL,
                         "stands in C for the symbol '%s'", labelOf(name)));
    matchDeclaration(inquiry, outcome);
    return;
  }
  if (!binding->isBindC || binding->kind == BINDING_FUNLOCS ||
      outcome->isCompared || outcome->pending.count)
    return;
  if (name->kind == NAME_MACRO &&
      isDeclaredInSkippedText(inquiry->headers, binding->symbol)) {
    matchHiddenFunction(inquiry, outcome);
    return;
  }
  inquiry->findings = &outcome->pending;
  reportOnName(inquiry,
               MISTAKE(inquiry->matcher, CODE_UNLINKABLE, "%s", fault));
}

void matchSymbols(Search *search, const Matcher *matcher, Headers *headers) {
  for (size_t i = 0; i < search->bindings->count; ++i) {
    const Binding *binding = &search->bindings->items[i];
    Outcome *outcome = &search->outcomes[i];
    Inquiry inquiry = {matcher, binding, search->findings, headers,
                       outcome->symbol ? findCName(headers, binding->symbol)
                                       : NULL};
    if (inquiry.other)
      matchSymbol(&inquiry, outcome);
    if (outcome->symbol && outcome->isCompared)
      outcome->pending.count = 0;
  }
  for (size_t i = 0; i < headers->names.count; ++i) {
    const CName *name = &headers->names.items[i];
    if (name->kind == NAME_EXTERNAL)
      addEntry(&search->declared,
               (Entry){internName(matcher->compilers, name->key),
                       placeInHeader(name->declared.place),
                       isPrivate(headers, name)});
  }
}

/// What Fortran defines links without a header, as a callback does. Only a name
/// that is nearly a declared one is then worth a word.
static void reportOneUndeclared(Search *search, const Binding *binding,
                                Outcome *outcome) {
  const Matcher *matcher = &search->matcher;
  bool isDefined = outcome->symbol->isDefined;
  size_t length = strlen(binding->symbol);
  const Entry *nearest =
      findNearest(&search->declared, binding->symbol,
                  isDefined ? minOf(2, length / 4) : (length + 2) / 3);
  if (isDefined && (!nearest || nearest->isPrivate ||
                    mapGet(&search->symbols, nearest->name, 0)))
    return;
  Inquiry inquiry = {matcher, binding, .findings = &outcome->pending};
  Finding finding = findingFor(
      &inquiry, formatIn(matcher->task, "the C name '%s'", binding->symbol),
      FINDING(matcher, isDefined ? SEVERITY_WARNING : SEVERITY_ERROR,
              CODE_UNDECLARED, "is in no header"));
  if (nearest) {
    finding.notePlace = nearest->place;
    finding.note = formatIn(matcher->task, "did you mean '%s'?", nearest->name);
  } else {
    finding.verdict.advice = "name the header that declares it with --header";
  }
  fileFinding(&inquiry, &finding);
}

void reportUndeclared(Search *search) {
  for (size_t i = 0; i < search->bindings->count; ++i) {
    const Binding *binding = &search->bindings->items[i];
    Outcome *outcome = &search->outcomes[i];
    if (binding->isBindC && binding->kind <= BINDING_VARIABLE &&
        !outcome->isCompared && !outcome->pending.count)
      reportOneUndeclared(search, binding, outcome);
  }
}
