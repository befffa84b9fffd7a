#include "MatchCall.h"

#include "MatchStorage.h"
#include "Travel.h"
#include "Wording.h"

#include <string.h>

/// One value, and which way it goes.
typedef struct Pair {
  const SourceType *fortran, *c;
  bool fortranSends, isResult;
  bool isHidden; ///< A convention has added it.
} Pair;

const char *subjectOf(const Matcher *matcher, const SourceType *fortran,
                      size_t index) {
  static const char *const starts[] = {
      [FIRABI_PURPOSE_ADDRESS] = "",
      [FIRABI_PURPOSE_VALUE] = "",
      [FIRABI_PURPOSE_LENGTH] = "the hidden length of ",
      [FIRABI_PURPOSE_PRESENCE] = "the hidden presence of ",
      [FIRABI_PURPOSE_RESULT_ADDRESS] = "the hidden address of the result",
      [FIRABI_PURPOSE_RESULT_LENGTH] = "the hidden length of the result"};
  if (!index)
    return "the result";
  const Declaration *argument = &fortran->members[index - 1];
  return argument->number ? formatIn(matcher->task, "%sargument %zu, %.60s,",
                                     starts[argument->purpose],
                                     argument->number, argument->name)
                          : starts[argument->purpose];
}

/// Who gets a procedure calls it.
static Verdict matchProcedures(const Matcher *matcher, Pair pair) {
  const SourceType *own = pair.fortran->inner;
  if (!own->hasPrototype)
    return AGREED;
  CallVerdicts verdicts =
      matchCall(matcher, own, pair.c->inner, !pair.fortranSends);
  Verdict worst = prefixed(matcher, "is a procedure that", verdicts.whole);
  for (size_t i = 0; i <= own->numMembers; ++i)
    if (verdicts.values[i].severity > worst.severity)
      worst = prefixed(matcher,
                       formatIn(matcher->task, "is a procedure in which %s",
                                subjectOf(matcher, own, i)),
                       verdicts.values[i]);
  return worst;
}

static Verdict matchPointers(const Matcher *matcher, Pair pair) {
  const SourceType *own = pair.fortran->inner;
  bool isCFunction = pair.c->inner->form == FORM_FUNCTION;
  if (own->form == FORM_FUNCTION && isCFunction)
    return matchProcedures(matcher, pair);
  // C_PTR stands for any pointer, and C_FUNPTR for a void *.
  if (own->form == FORM_ANY
          ? pair.c->inner->form != FORM_DESCRIPTOR
          : own->form == FORM_FUNCTION && pair.c->inner->form == FORM_ANY)
    return AGREED;
  if (own->form == FORM_FUNCTION)
    return FINDING(matcher,
                   own->hasPrototype ? SEVERITY_ERROR : SEVERITY_WARNING,
                   CODE_REFERENT, "is a procedure in Fortran and a '%s' in C",
                   pair.c->spelling);
  if (isCFunction)
    return advising(
        MISTAKE(matcher, CODE_PASSING,
                "is the address of %s in Fortran and of a function in C",
                own->form == FORM_POINTER ? "a pointer" : "data"),
        "use type(c_funptr), with VALUE");
  return matchReferents(matcher, pair.fortran, pair.c, pair.fortranSends);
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
  if (pair.fortran->isReference)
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
      matchStorage(matcher, pair.fortran, referent).severity != SEVERITY_ERROR)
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
  if (own->kind == FIRABI_TYPE_INTEGER && own->size == theirs->size &&
      own->kind == theirs->kind && own->isSigned != theirs->isSigned &&
      pair.fortranSends && !pair.isHidden && !pair.c->isEnum &&
      isExtendedOtherwise(matcher, own, theirs, pair.isResult))
    return advising(
        DOUBT(matcher, CODE_SIGN,
              "is %s in Fortran and %s in C, so a value with its top "
              "bit set is extended wrongly",
              own->isSigned ? "signed" : "unsigned",
              own->isSigned ? "unsigned" : "signed"),
        "pass only values that both types hold, or call it through "
        "a C function of your own");
  if (isScalar(own) && isScalar(theirs) ? isSameScalar(own, theirs)
                                        : own == theirs)
    return AGREED;
  Verdict verdict = failClass(matcher, pair);
  const FirabiType *sent = pair.fortranSends ? own : theirs;
  if (isIntegral(own) && isIntegral(theirs) &&
      isExtendedTo(matcher, sent, (pair.fortranSends ? theirs : own)->size,
                   pair.isResult))
    verdict.severity = SEVERITY_WARNING;
  // A hidden number is small, so its low bytes will do.
  if (pair.isHidden && isIntegral(own) && isIntegral(theirs) &&
      sent->size > (pair.fortranSends ? theirs : own)->size)
    verdict.severity = SEVERITY_WARNING;
  return verdict;
}

static Verdict matchArgument(const Matcher *matcher, const Declaration *fortran,
                             const SourceType *c, bool fortranCalls) {
  // C casts any function to this type, and back before a call.
  if (fortran->isGiven && c->form == FORM_POINTER &&
      c->inner->form == FORM_FUNCTION && !c->inner->inner &&
      !c->inner->numMembers)
    return AGREED;
  bool isLength = fortran->purpose == FIRABI_PURPOSE_LENGTH ||
                  fortran->purpose == FIRABI_PURPOSE_RESULT_LENGTH;
  Verdict verdict = matchValues(
      matcher, (Pair){fortran->type, c, fortranCalls, .isHidden = isLength});
  if (isLength && verdict.code == CODE_WIDTH)
    verdict.code = CODE_LENGTH;
  return verdict;
}

static Verdict matchResults(const Matcher *matcher, Pair pair) {
  if (pair.fortran && pair.fortran->mayBeIgnored &&
      !(pair.c && pair.c->layout && isRecord(pair.c->layout)))
    pair.fortran = NULL;
  if (pair.fortran && pair.c)
    return matchValues(matcher, pair);
  const SourceType *only = pair.c ? pair.c : pair.fortran;
  if (!only)
    return AGREED;
  // C written for f2c gives every subroutine an int, which no caller reads.
  bool isUnread = pair.isHidden && only->layout && isIntegral(only->layout);
  bool isIgnored = (isUnread || pair.fortranSends == (only == pair.fortran)) &&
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
  Verdict verdict =
      failClass(matcher, (Pair){fortran, &promoted, .fortranSends = true});
  if (isIntegral(type) && isExtendedTo(matcher, type, 4, false))
    verdict.severity = SEVERITY_WARNING;
  return verdict;
}

/// gfortran's callees may write to their lengths' places, even unread ones.
static Verdict failCount(const Matcher *matcher, const SourceType *fortran,
                         const SourceType *c, bool fortranCalls) {
  size_t own = fortran->numMembers;
  size_t numHidden = 0;
  for (size_t i = 0; i < own; ++i)
    numHidden += fortran->members[i].purpose > FIRABI_PURPOSE_VALUE;
  if (c->numMembers < own &&
      fortran->members[c->numMembers].purpose == FIRABI_PURPOSE_LENGTH)
    return FINDING(
        matcher,
        fortranCalls && !mindsCount(matcher, c->convention) ? SEVERITY_WARNING
                                                            : SEVERITY_ERROR,
        CODE_LENGTH, "has a hidden length for %s%s, which C lacks",
        fortran->members[c->numMembers].name,
        own - c->numMembers > 1
            ? formatIn(matcher->task, " and %zu more", own - c->numMembers - 1)
            : "");
  return MISTAKE(
      matcher, CODE_COUNT, "has %zu argument%s in Fortran%s and %s%zu in C",
      own, pluralOf(own),
      numHidden ? formatIn(matcher->task, " (%zu hidden)", numHidden) : "",
      c->isVariadic ? "at least " : "", c->numMembers);
}

static Verdict matchShapes(const Matcher *matcher, const SourceType *fortran,
                           const SourceType *c, bool fortranCalls) {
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
    return failCount(matcher, fortran, c, fortranCalls);
  return c->hasPrototype || !own
             ? AGREED
             : DOUBT(matcher, CODE_UNCHECKED,
                     "has no prototype in C, so its arguments are not checked");
}

/// Types that agree in memory may still travel apart. The first that does moves
/// those after it.
static void matchRoutes(const Matcher *matcher, const SourceType *fortran,
                        const SourceType *c, bool fortranCalls,
                        CallVerdicts *verdicts) {
  size_t count = fortran->numMembers;
  const FirabiType **unnamed = (const FirabiType **)allocateIn(
      matcher->task, count, sizeof(FirabiType *));
  for (size_t i = c->numMembers; i < count; ++i)
    unnamed[i - c->numMembers] = fortran->members[i].type->layout;
  SourceType seen = *fortran;
  if (seen.inner && seen.inner->mayBeIgnored && !c->inner)
    seen.inner = NULL;
  Route own = openRoute(
      planFunction(matcher->task, matcher->target, &seen, NULL, 0, NULL));
  Route theirs = openRoute(planFunction(matcher->task, matcher->target, c,
                                        unnamed, count - c->numMembers, NULL));
  bool isWrong = !own.placement || !theirs.placement;
  if (isWrong && c->isVariadic)
    verdicts->whole =
        DOUBT(matcher, CODE_UNCHECKED,
              "is variadic in C, and firabi cannot place its arguments");
  for (size_t i = 0; !isWrong && i <= count; ++i) {
    Verdict verdict = matchTravel(matcher, own, theirs, i);
    if (!verdict.severity && i <= c->numMembers && travelsInMemory(theirs, i) &&
        travelsInMemory(own, i) && !verdicts->values[i].severity)
      verdicts->values[i] = matchAlignment(
          matcher, i ? fortran->members[i - 1].type : fortran->inner,
          i ? c->members[i - 1].type : c->inner, fortranCalls);
    if (!(isWrong = verdict.severity))
      continue;
    if (verdicts->values[i].severity &&
        (verdicts->values[i].code == CODE_LENGTH ||
         verdicts->values[i].code == CODE_WIDTH)) {
      verdicts->values[i].severity = SEVERITY_ERROR;
      continue;
    }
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
      .values =
          allocateIn(matcher->task, fortran->numMembers + 1, sizeof(Verdict))};
  if (fortran->fault) {
    verdicts.whole = DOUBT(matcher, CODE_UNCHECKED, "is not checked, as it %s",
                           fortran->fault);
    return verdicts;
  }
  verdicts.whole = matchShapes(matcher, fortran, c, fortranCalls);
  verdicts.values[0] =
      matchResults(matcher, (Pair){fortran->inner, c->inner, !fortranCalls,
                                   true, fortran->hasHiddenResult});
  bool lacksLengths = verdicts.whole.code == CODE_LENGTH;
  bool isWrong = lacksLengths || verdicts.values[0].severity == SEVERITY_ERROR;
  size_t count = lacksLengths ? c->numMembers : fortran->numMembers;
  if ((verdicts.whole.severity && !lacksLengths) || !c->hasPrototype)
    count = 0, isWrong = true;
  for (size_t i = 0; i < count; ++i) {
    const Declaration *own = &fortran->members[i];
    verdicts.values[i + 1] =
        i < c->numMembers
            ? matchArgument(matcher, own, c->members[i].type, fortranCalls)
            : matchUnnamed(matcher, own->type);
    isWrong |= verdicts.values[i + 1].severity == SEVERITY_ERROR;
  }
  if (!isWrong)
    matchRoutes(matcher, fortran, c, fortranCalls, &verdicts);
  return verdicts;
}
