#include "MatchCall.h"

#include "MatchStorage.h"
#include "Travel.h"
#include "Wording.h"

#include <string.h>

/// One value, and which way it goes.
typedef struct Pair {
  const SourceType *fortran, *c;
  bool fortranSends, isResult;
} Pair;

const char *subjectOf(const Matcher *matcher, const SourceType *fortran,
                      size_t index) {
  return index ? formatIn(matcher->task, "argument %zu, %s,", index,
                          fortran->members[index - 1].name)
               : "the result";
}

/// Who gets a procedure calls it.
static Verdict matchProcedures(const Matcher *matcher, Pair pair) {
  const SourceType *own = pair.fortran->inner;
  if (!own->hasPrototype)
    return AGREED;
  CallVerdicts verdicts =
      matchCall(matcher, own, pair.c->inner, !pair.fortranSends);
  Verdict worst = verdicts.whole;
  if (worst.severity)
    worst.text = formatIn(matcher->task, "is a procedure that %s", worst.text);
  for (size_t i = 0; i <= own->numMembers; ++i)
    if (verdicts.values[i].severity > worst.severity) {
      worst = verdicts.values[i];
      worst.text = formatIn(matcher->task, "is a procedure in which %s %s",
                            subjectOf(matcher, own, i), worst.text);
    }
  return worst;
}

static Verdict matchPointers(const Matcher *matcher, Pair pair) {
  const SourceType *own = pair.fortran->inner;
  bool isCFunction = pair.c->inner->form == FORM_FUNCTION;
  if (own->form == FORM_FUNCTION && isCFunction)
    return matchProcedures(matcher, pair);
  // C_PTR and C_FUNPTR stand for any pointer.
  if (own->form == FORM_ANY ||
      (own->form == FORM_FUNCTION &&
       (!own->hasPrototype || pair.c->inner->form == FORM_ANY)))
    return AGREED;
  if (own->form == FORM_FUNCTION)
    return MISTAKE(matcher, CODE_REFERENT,
                   "is a procedure in Fortran and a '%s' in C",
                   pair.c->spelling);
  if (isCFunction)
    return advising(
        MISTAKE(matcher, CODE_PASSING,
                "is the address of %s in Fortran and of a function in C",
                own->form == FORM_POINTER ? "a pointer" : "data"),
        "use type(c_funptr), with VALUE");
  return matchReferents(matcher, pair.fortran, pair.c);
}

static Verdict failClass(const Matcher *matcher, Pair pair) {
  const FirabiType *own = pair.fortran->layout;
  const FirabiType *theirs = pair.c->layout;
  bool isWidth = isReal(own) == isReal(theirs) &&
                 isComplex(own) == isComplex(theirs) &&
                 isPointer(own) == isPointer(theirs);
  return advising(MISTAKE(matcher, isWidth ? CODE_WIDTH : CODE_CLASS,
                          "is %s in Fortran and %s in C", nounFor(matcher, own),
                          nounFor(matcher, theirs)),
                  adviseType(matcher, pair.c));
}

/// Bindings keep addresses in integers, and integers in C_PTR.
static Verdict matchPointerWithValue(const Matcher *matcher, Pair pair) {
  const FirabiType *own = pair.fortran->layout;
  const FirabiType *theirs = pair.c->layout;
  if (pair.fortran->isReference ||
      (pair.fortran->form == FORM_POINTER &&
       pair.fortran->inner->form == FORM_DESCRIPTOR))
    return advising(
        MISTAKE(matcher, CODE_PASSING,
                "is passed by reference in Fortran and by value in C"),
        "add VALUE");
  const SourceType *referent =
      pair.c->form == FORM_POINTER ? pair.c->inner : NULL;
  bool isPointerSized =
      own->size == theirs->size && isIntegral(referent ? own : theirs);
  if (referent && referent->layout && !pair.isResult &&
      (!isPointerSized || referent->layout->size == own->size) &&
      !matchStorage(matcher, pair.fortran, referent).severity)
    return advising(
        MISTAKE(matcher, CODE_PASSING,
                "is passed by value in Fortran and by reference in C"),
        "remove VALUE");
  if (own->size == theirs->size && isRecord(referent ? own : theirs))
    return matchStorage(matcher, pair.fortran, pair.c);
  Verdict verdict = failClass(matcher, pair);
  verdict.severity = isPointerSized ? SEVERITY_WARNING : SEVERITY_ERROR;
  return verdict;
}

static Verdict matchValues(const Matcher *matcher, Pair pair) {
  const FirabiType *own = pair.fortran->layout;
  const FirabiType *theirs = pair.c->layout;
  if (!own || !theirs) {
    const SourceType *unknown = own ? pair.c : pair.fortran;
    return DOUBT(matcher, CODE_UNCHECKED, "is not checked: '%s' %s",
                 unknown->spelling,
                 unknown->fault ? unknown->fault : "is incomplete");
  }
  if (isPointer(own) || isPointer(theirs))
    return (isPointer(own) && isPointer(theirs)
                ? matchPointers
                : matchPointerWithValue)(matcher, pair);
  if (isRecord(own) || isRecord(theirs))
    return matchStorage(matcher, pair.fortran, pair.c);
  // A receiver may rely on the extension. Fortran has no better match for an
  // unsigned integer.
  if (isIntegral(own) && isIntegral(theirs) && own->size == theirs->size &&
      own->kind != theirs->kind && own->isSigned != theirs->isSigned &&
      isExtendedTo(matcher, own, 4, false))
    return advising(
        DOUBT(matcher, CODE_CLASS,
              "is %s in Fortran and %s in C, which is extended otherwise",
              nounFor(matcher, own), nounFor(matcher, theirs)),
        adviseType(matcher, pair.c));
  if (isScalar(own) && isScalar(theirs) ? isSameScalar(own, theirs)
                                        : own == theirs)
    return AGREED;
  Verdict verdict = failClass(matcher, pair);
  const FirabiType *sent = pair.fortranSends ? own : theirs;
  if (isIntegral(own) && isIntegral(theirs) &&
      isExtendedTo(matcher, sent, (pair.fortranSends ? theirs : own)->size,
                   pair.isResult))
    verdict.severity = SEVERITY_WARNING;
  return verdict;
}

static Verdict matchResults(const Matcher *matcher, Pair pair) {
  if (pair.fortran && pair.c)
    return matchValues(matcher, pair);
  const SourceType *only = pair.c ? pair.c : pair.fortran;
  if (!only)
    return AGREED;
  bool isIgnored = pair.fortranSends == (only == pair.fortran) &&
                   (!only->layout || mayBeIgnored(matcher, only->layout));
  Severity severity = isIgnored ? SEVERITY_WARNING : SEVERITY_ERROR;
  return pair.c ? FINDING(matcher, severity, CODE_RESULT,
                          "is a '%s' in C, and Fortran has a subroutine",
                          only->spelling)
                : advising(FINDING(matcher, severity, CODE_RESULT,
                                   "is %s in Fortran, and void in C",
                                   only->spelling),
                           "make it a subroutine");
}

/// C promotes what it passes to an ellipsis; Fortran does not know to.
static Verdict matchUnnamed(const Matcher *matcher, const SourceType *fortran) {
  const FirabiType *type = fortran->layout;
  if (!type || !isScalar(type) || type->size >= (isReal(type) ? 8 : 4))
    return AGREED;
  SourceType promoted = {.spelling = "",
                         .standardName = isReal(type) ? "double" : "int"};
  promoted.layout = firabiTypeGetC(matcher->types, promoted.standardName, NULL);
  Verdict verdict = failClass(matcher, (Pair){fortran, &promoted, true, false});
  if (isIntegral(type) && isExtendedTo(matcher, type, 4, false))
    verdict.severity = SEVERITY_WARNING;
  return verdict;
}

static Verdict matchShapes(const Matcher *matcher, const SourceType *fortran,
                           const SourceType *c) {
  size_t own = fortran->numMembers;
  if (c->fault || c->regparm || c->convention > FIRABI_CC_FASTCALL)
    return MISTAKE(matcher, CODE_CONVENTION,
                   "has a calling convention in C that Fortran cannot name");
  static const char *const conventions[] = {"CDECL", "STDCALL", "FASTCALL"};
  if (c->convention != fortran->convention)
    return MISTAKE(
        matcher, CODE_CONVENTION,
        "is %s in C and %s in Fortran; !GCC$ ATTRIBUTES chooses that",
        conventions[c->convention], conventions[fortran->convention]);
  if (c->hasPrototype &&
      (c->isVariadic ? own < c->numMembers : own != c->numMembers))
    return MISTAKE(
        matcher, CODE_COUNT, "has %zu argument%s in Fortran and %s%zu in C",
        own, pluralOf(own), c->isVariadic ? "at least " : "", c->numMembers);
  return c->hasPrototype || !own
             ? AGREED
             : DOUBT(matcher, CODE_UNCHECKED,
                     "has no prototype in C, so its arguments are not checked");
}

/// Types that agree in memory may still travel apart. The first that does moves
/// those after it.
static void matchRoutes(const Matcher *matcher, const SourceType *fortran,
                        const SourceType *c, CallVerdicts *verdicts) {
  size_t count = fortran->numMembers;
  const FirabiType **unnamed = (const FirabiType **)allocateIn(
      matcher->task, count, sizeof(FirabiType *));
  for (size_t i = c->numMembers; i < count; ++i)
    unnamed[i - c->numMembers] = fortran->members[i].type->layout;
  Route own = openRoute(
      planFunction(matcher->task, matcher->target, fortran, NULL, 0, NULL));
  Route theirs = openRoute(planFunction(matcher->task, matcher->target, c,
                                        unnamed, count - c->numMembers, NULL));
  bool isWrong = !own.placement || !theirs.placement;
  if (isWrong && c->isVariadic)
    verdicts->whole =
        DOUBT(matcher, CODE_UNCHECKED,
              "is variadic in C, and firabi cannot place its arguments");
  for (size_t i = 0; !isWrong && i <= count; ++i) {
    Verdict verdict = matchTravel(matcher, own, theirs, i);
    if (!(isWrong = verdict.severity))
      continue;
    if (c->isVariadic)
      verdict = MISTAKE(matcher, CODE_VARIADIC,
                        "%s, since the C function is variadic", verdict.text);
    verdicts->values[i] =
        advising(verdict, "call it through a C function of your own");
  }
  if (!isWrong && c->isVariadic)
    verdicts->whole = advising(matchVariadicCall(matcher, own, theirs),
                               "call it through a C function of your own");
  closeRoute(theirs);
  closeRoute(own);
}

CallVerdicts matchCall(const Matcher *matcher, const SourceType *fortran,
                       const SourceType *c, bool fortranCalls) {
  CallVerdicts verdicts = {
      matchShapes(matcher, fortran, c),
      allocateIn(matcher->task, fortran->numMembers + 1, sizeof(Verdict))};
  verdicts.values[0] = matchResults(
      matcher, (Pair){fortran->inner, c->inner, !fortranCalls, true});
  if (verdicts.whole.severity || !c->hasPrototype)
    return verdicts;
  bool isWrong = verdicts.values[0].severity == SEVERITY_ERROR;
  for (size_t i = 0; i < fortran->numMembers; ++i) {
    const SourceType *own = fortran->members[i].type;
    verdicts.values[i + 1] =
        i < c->numMembers ? matchValues(matcher, (Pair){own, c->members[i].type,
                                                        fortranCalls, false})
                          : matchUnnamed(matcher, own);
    isWrong |= verdicts.values[i + 1].severity == SEVERITY_ERROR;
  }
  if (!isWrong)
    matchRoutes(matcher, fortran, c, &verdicts);
  return verdicts;
}
