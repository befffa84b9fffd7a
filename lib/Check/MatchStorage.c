#include "MatchStorage.h"

#include "Wording.h"

#include <inttypes.h>

Verdict matchStorage(const Matcher *matcher, const SourceType *fortran,
                     const SourceType *c) {
  uint64_t own = fortran->layout->size;
  uint64_t theirs = c->layout->size;
  Verdict fields = matchFields(matcher, fortran, c);
  if (own == theirs || (own > theirs && c->layout->summary.hasFlexibleArray))
    return fields;
  Verdict size =
      MISTAKE(matcher, CODE_LAYOUT,
              "has %" PRIu64 " byte%s in Fortran and %" PRIu64 " in C", own,
              pluralOf(own), theirs);
  if (fields.severity && (fortran->numMembers || c->numMembers))
    size.text = formatIn(matcher->task, "%s; it %s", size.text, fields.text);
  return advising(size, fields.advice);
}

static const SourceType *withoutArrays(const SourceType *type) {
  while (type->form == FORM_VALUE && isArray(type->layout) && type->inner)
    type = type->inner;
  return type;
}

/// Whether all of `type` is scalars like `scalar`, as in a struct of two
/// doubles.
static bool isMadeOf(const Matcher *matcher, const SourceType *type,
                     const FirabiType *scalar) {
  SourceType array = {
      .layout = firabiTypeGetArray(matcher->types, scalar,
                                   type->layout->size / scalar->size, NULL)};
  return array.layout && array.layout->size == type->layout->size &&
         !matchFields(matcher, &array, type).severity;
}

static Verdict matchElements(const Matcher *matcher, const SourceType *fortran,
                             const SourceType *c, bool isSequence) {
  const FirabiType *own = fortran->layout;
  const FirabiType *theirs = c->layout;
  if (isSequence && !isRecord(own) && theirs->size > own->size &&
      !isScalar(theirs) && isMadeOf(matcher, c, scalarOf(own)))
    return AGREED;
  if (isScalar(theirs) && !isScalar(own) && isMadeOf(matcher, fortran, theirs))
    return AGREED;
  if (!scalarOf(own) || !scalarOf(theirs)) {
    Verdict verdict = matchStorage(matcher, fortran, c);
    if (verdict.severity && scalarOf(own))
      return MISTAKE(matcher, CODE_REFERENT,
                     "points to %s in Fortran and to a '%s' in C",
                     nounFor(matcher, own), c->spelling);
    if (verdict.severity)
      verdict.text = formatIn(matcher->task, "points to %s, which %s",
                              fortran->spelling, verdict.text);
    return verdict;
  }
  if (own->size == theirs->size &&
      isSameScalar(scalarOf(own), scalarOf(theirs)))
    return AGREED;
  bool isAlike = own->kind == theirs->kind && own->size != theirs->size;
  Verdict verdict =
      isAlike ? MISTAKE(matcher, CODE_REFERENT,
                        "points to %" PRIu64
                        " byte%s in Fortran and to %" PRIu64 " in C",
                        own->size, pluralOf(own->size), theirs->size)
              : MISTAKE(matcher, CODE_REFERENT,
                        "points to %s in Fortran and to %s in C",
                        nounFor(matcher, own), nounFor(matcher, theirs));
  // C takes any array for its bytes.
  if (isSequence && theirs->size == 1 && theirs->kind != FIRABI_TYPE_LOGICAL &&
      !isPointer(own))
    verdict.severity = SEVERITY_WARNING;
  return advising(verdict, adviseType(matcher, c));
}

Verdict matchReferents(const Matcher *matcher, const SourceType *fortran,
                       const SourceType *c) {
  const SourceType *own = fortran->inner;
  const SourceType *theirs = c->inner;
  if (own->form == FORM_ANY || own->form == FORM_UNKNOWN ||
      theirs->form == FORM_UNKNOWN)
    return AGREED;
  if (own->form == FORM_DESCRIPTOR)
    return theirs->form == FORM_DESCRIPTOR || theirs->form == FORM_ANY
               ? AGREED
               : advising(MISTAKE(matcher, CODE_DESCRIPTOR,
                                  "is a descriptor in Fortran and a '%s' in C",
                                  c->spelling),
                          "give it an explicit or assumed size, and length 1 "
                          "if it is a character");
  if (theirs->form == FORM_DESCRIPTOR)
    return advising(MISTAKE(matcher, CODE_DESCRIPTOR,
                            "is an address in Fortran and a descriptor in C"),
                    "give it an assumed shape or rank");
  bool isHandle = own->form == FORM_POINTER && !fortran->isSequence;
  if (isHandle && withoutArrays(theirs)->form != FORM_POINTER &&
      !(theirs->layout && theirs->layout->size == own->layout->size &&
        (isIntegral(theirs->layout) || isRecord(theirs->layout)) &&
        !matchFields(matcher, own, theirs).severity))
    return advising(
        FINDING(matcher,
                theirs->form == FORM_ANY ? SEVERITY_WARNING : SEVERITY_ERROR,
                CODE_PASSING,
                "is the address of a pointer in Fortran and a '%s' in C",
                c->spelling),
        "add VALUE");
  if (theirs->form == FORM_OPAQUE && !fortran->isSequence &&
      !isRecord(own->layout))
    return advising(MISTAKE(matcher, CODE_REFERENT,
                            "points to %s in Fortran and to a '%s' in C",
                            nounFor(matcher, own->layout), theirs->spelling),
                    "use type(c_ptr), with VALUE");
  if (!theirs->layout)
    return AGREED;
  return matchElements(matcher, own,
                       fortran->isSequence ? withoutArrays(theirs) : theirs,
                       fortran->isSequence);
}
