#include "MatchStorage.h"

#include "Bindings.h"
#include "MatchMeaning.h"
#include "TargetSpec.h"
#include "Wording.h"

#include <inttypes.h>

Verdict matchStorage(const Matcher *matcher, const SourceType *fortran,
                     const SourceType *c) {
  uint64_t own = fortran->layout->size;
  uint64_t theirs = c->layout->size;
  if (matcher->paired && fortran->name && isRecord(c->layout))
    remember(matcher->task, matcher->paired,
             internName(matcher->compilers, fortran->name), 0, matcher->target);
  Verdict fields = matchFields(matcher, fortran, c);
  if (own == theirs || (own > theirs && c->layout->summary.hasFlexibleArray))
    return fields.severity ? fields : matchMeaning(matcher, fortran, c);
  Verdict size =
      MISTAKE(matcher, CODE_LAYOUT,
              "has %" PRIu64 " byte%s in Fortran and %" PRIu64 " in C", own,
              pluralOf(own), theirs);
  if (fields.severity && (fortran->numMembers || c->numMembers))
    size.text = formatIn(matcher->task, "%s; it %s", size.text, fields.text);
  size.next = fields.next;
  return advising(size, fields.advice);
}

static unsigned alignmentOf(const SourceType *type) {
  return type->alignment ? type->alignment : type->layout->alignment;
}

/// Vector instructions fault on less than 16 bytes' alignment, where others may
/// only be slower.
Verdict matchAlignment(const Matcher *matcher, const SourceType *fortran,
                       const SourceType *c, bool fortranOffers) {
  unsigned own = alignmentOf(fortran);
  unsigned theirs = alignmentOf(c);
  unsigned assumed = fortranOffers ? theirs : own;
  if (assumed <= (fortranOffers ? own : theirs) ||
      (assumed < 16 && matcher->target->spec.layout.hasCheapUnalignedAccess))
    return AGREED;
  return advising(
      FINDING(matcher, assumed < 16 ? SEVERITY_WARNING : SEVERITY_ERROR,
              CODE_ALIGNMENT,
              "is aligned to %u byte%s in Fortran and to %u in C", own,
              pluralOf(own), theirs),
      fortranOffers ? "let C allocate it, and hold it with a type(c_ptr)"
                    : NULL);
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
  const FirabiType *array = firabiTypeGetArray(
      matcher->types, scalar, type->layout->size / scalar->size, NULL);
  return array && array->size == type->layout->size &&
         hasSameFields(matcher, array, type->layout);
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
    return verdict.severity
               ? prefixed(matcher,
                          formatIn(matcher->task, "points to %s, which",
                                   fortran->spelling),
                          verdict)
               : AGREED;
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

/// A C_PTR may hold a descriptor that C made, and C may cast a void *.
static Verdict matchDescriptors(const Matcher *matcher,
                                const SourceType *fortran,
                                const SourceType *c) {
  if (fortran->inner->form == c->inner->form)
    return AGREED;
  if (c->inner->form == FORM_DESCRIPTOR)
    return advising(
        FINDING(
            matcher, fortran->isReference ? SEVERITY_ERROR : SEVERITY_WARNING,
            CODE_DESCRIPTOR, "is an address in Fortran and a descriptor in C"),
        "give it an assumed shape or rank");
  return advising(
      FINDING(matcher,
              c->inner->form == FORM_ANY ? SEVERITY_WARNING : SEVERITY_ERROR,
              CODE_DESCRIPTOR, "is a descriptor in Fortran and a '%s' in C",
              c->spelling),
      "give it an explicit or assumed size, and length 1 if it is a character");
}

Verdict matchReferents(const Matcher *matcher, const SourceType *fortran,
                       const SourceType *c, bool fortranSends) {
  const SourceType *own = fortran->inner;
  const SourceType *theirs = c->inner;
  if (own->form == FORM_DESCRIPTOR || theirs->form == FORM_DESCRIPTOR)
    return matchDescriptors(matcher, fortran, c);
  if (own->form == FORM_ANY || own->form == FORM_UNKNOWN ||
      theirs->form == FORM_UNKNOWN)
    return AGREED;
  bool isHandle = own->form == FORM_POINTER && !fortran->isSequence;
  if (isHandle && withoutArrays(theirs)->form != FORM_POINTER &&
      !(theirs->layout && theirs->layout->size == own->layout->size &&
        (isIntegral(theirs->layout) || isRecord(theirs->layout)) &&
        hasSameFields(matcher, own->layout, theirs->layout)))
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
  const SourceType *element =
      fortran->isSequence ? withoutArrays(theirs) : theirs;
  Verdict verdict = matchElements(matcher, own, element, fortran->isSequence);
  if (verdict.severity == SEVERITY_ERROR)
    return verdict;
  // Who takes an array for bytes casts its address.
  Verdict aligned = element->layout->size == 1
                        ? AGREED
                        : matchAlignment(matcher, own, theirs, fortranSends);
  verdict = aligned.severity > verdict.severity ? aligned : verdict;
  return verdict.severity ? verdict : matchWrittenExtents(matcher, fortran, c);
}
