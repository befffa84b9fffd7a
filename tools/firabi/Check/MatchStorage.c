#include "MatchStorage.h"

#include "MemberNames.h"
#include "Wording.h"

#include <inttypes.h>
#include <stdlib.h>

/// Like scalars side by side: a field, an array of them, or a complex.
typedef struct Run {
  uint64_t begin, end;
  const FirabiType
      *scalar; ///< NULL for a union or a bit-field, which any bytes may spell.
  const SourceType *type;
  const char *name;
  bool isArray;
  /// The outermost array whose later element it lies in.
  uint64_t repeatBegin, repeatEnd, stride;
} Run;

bool isSameScalar(const FirabiType *fortran, const FirabiType *c) {
  return fortran->size == c->size && isReal(fortran) == isReal(c) &&
         (!isReal(c) || fortran->llvm.scalar == c->llvm.scalar);
}

/// NULL for a record, or an array of them.
static const FirabiType *scalarOf(const FirabiType *type) {
  while (type->element)
    type = type->element;
  return type->standsForPointer ? type->fields->type
         : isRecord(type)       ? NULL
                                : type;
}

static const char *keepName(const Matcher *matcher, const char *outer,
                            const SourceType *type, uint64_t index, bool isC) {
  char *name = nameOfMember(outer, type, index, isC);
  const char *kept = formatIn(matcher->arena, "%s", name);
  free(name);
  return kept;
}

/// Finds the first run that ends after `offset`. `run` comes with the start and
/// the name of `type`.
static bool findRun(const Matcher *matcher, const SourceType *type, bool isC,
                    uint64_t offset, Run *run) {
  const FirabiType *layout = type->layout;
  Run outer = *run;
  if (isEmpty(layout) || outer.begin + layout->size <= offset)
    return false;
  if (layout->isUnion || scalarOf(layout)) {
    run->end = outer.begin + layout->size;
    run->scalar = scalarOf(layout);
    run->type = type;
    run->isArray = isArray(layout);
    return true;
  }
  uint64_t first = isArray(layout) && offset > outer.begin
                       ? (offset - outer.begin) / layout->element->size
                       : 0;
  for (uint64_t i = first; i < layout->numMembers; ++i) {
    FieldBits bits = bitsOf(layout, i);
    *run = outer;
    run->begin += fieldOf(layout, i).offset;
    run->end =
        run->begin + (isBitField(bits) ? divideCeil(bits.start + bits.width, 8)
                                       : fieldOf(layout, i).type->size);
    if (run->end <= offset || isUnnamed(bits))
      continue;
    run->name = keepName(matcher, outer.name, type, i, isC);
    if (isArray(layout) && i && !outer.stride) {
      run->repeatBegin = outer.begin;
      run->repeatEnd = outer.begin + layout->size;
      run->stride = layout->element->size;
    }
    if (isBitField(bits) ||
        findRun(matcher, typeOfMember(type, i), isC, offset, run))
      return true;
  }
  return false;
}

static const char *spellRun(const Matcher *matcher, const Run *run) {
  const char *noun = nounFor(matcher, run->scalar);
  return *run->name ? formatIn(matcher->arena, "%s (%s)", noun, run->name)
                    : noun;
}

static Verdict failAt(const Matcher *matcher, uint64_t offset,
                      const Run *fortran, const Run *c) {
  bool hasOwn = fortran && fortran->begin <= offset;
  bool hasTheirs = c && c->begin <= offset;
  Verdict verdict = MISTAKE(
      matcher, "layout", "has at offset %" PRIu64 " %s in Fortran and %s in C",
      offset, hasOwn ? spellRun(matcher, fortran) : "no field",
      hasTheirs ? spellRun(matcher, c) : "no field");
  const char *advice =
      hasOwn && hasTheirs ? adviseType(matcher, c->type) : NULL;
  return advising(verdict, advice && *fortran->name
                               ? formatIn(matcher->arena, "%s for %s", advice,
                                          fortran->name)
                               : advice);
}

/// Bindings spell padding out, and hold what is private as an array of bytes.
static Verdict matchFields(const Matcher *matcher, const SourceType *fortran,
                           const SourceType *c) {
  for (uint64_t offset = 0;;) {
    Run own = {.name = ""};
    Run theirs = {.name = ""};
    if (!findRun(matcher, c, true, offset, &theirs))
      return AGREED;
    uint64_t start = maxOf(offset, theirs.begin);
    bool hasOwn = findRun(matcher, fortran, false, start, &own);
    offset = theirs.end;
    if (!theirs.scalar || !own.scalar) {
      if (theirs.scalar && !hasOwn)
        return failAt(matcher, start, NULL, &theirs);
      continue;
    }
    bool isBlob = own.isArray && own.scalar->size == 1 && own.begin <= start &&
                  own.end >= theirs.end;
    bool isInStep =
        own.begin <= start && (start - own.begin) % own.scalar->size == 0;
    if (!isBlob &&
        !(hasOwn && isInStep && isSameScalar(own.scalar, theirs.scalar)))
      return failAt(matcher, start, hasOwn ? &own : NULL, &theirs);
    offset = minOf(own.end, theirs.end);
    if (own.stride && own.stride == theirs.stride &&
        own.repeatBegin == theirs.repeatBegin)
      offset = minOf(own.repeatEnd, theirs.repeatEnd);
  }
}

Verdict matchStorage(const Matcher *matcher, const SourceType *fortran,
                     const SourceType *c) {
  uint64_t own = fortran->layout->size;
  uint64_t theirs = c->layout->size;
  Verdict fields = matchFields(matcher, fortran, c);
  if (own == theirs || (own > theirs && c->layout->summary.hasFlexibleArray))
    return fields;
  Verdict size =
      MISTAKE(matcher, "layout",
              "has %" PRIu64 " byte%s in Fortran and %" PRIu64 " in C", own,
              pluralOf(own), theirs);
  if (fields.severity && (fortran->numMembers || c->numMembers))
    size.text = formatIn(matcher->arena, "%s; it %s", size.text, fields.text);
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
      return MISTAKE(matcher, "referent",
                     "points to %s in Fortran and to a '%s' in C",
                     nounFor(matcher, own), c->spelling);
    if (verdict.severity)
      verdict.text = formatIn(matcher->arena, "points to %s, which %s",
                              fortran->spelling, verdict.text);
    return verdict;
  }
  if (own->size == theirs->size &&
      isSameScalar(scalarOf(own), scalarOf(theirs)))
    return AGREED;
  bool isAlike = own->kind == theirs->kind && own->size != theirs->size;
  Verdict verdict =
      isAlike ? MISTAKE(matcher, "referent",
                        "points to %" PRIu64
                        " byte%s in Fortran and to %" PRIu64 " in C",
                        own->size, pluralOf(own->size), theirs->size)
              : MISTAKE(matcher, "referent",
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
               : advising(MISTAKE(matcher, "descriptor",
                                  "is a descriptor in Fortran and a '%s' in C",
                                  c->spelling),
                          "give it an explicit or assumed size, and length 1 "
                          "if it is a character");
  if (theirs->form == FORM_DESCRIPTOR)
    return advising(MISTAKE(matcher, "descriptor",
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
                "passing",
                "is the address of a pointer in Fortran and a '%s' in C",
                c->spelling),
        "add VALUE");
  if (theirs->form == FORM_OPAQUE && !fortran->isSequence &&
      !isRecord(own->layout))
    return advising(MISTAKE(matcher, "referent",
                            "points to %s in Fortran and to a '%s' in C",
                            nounFor(matcher, own->layout), theirs->spelling),
                    "use type(c_ptr), with VALUE");
  if (!theirs->layout)
    return AGREED;
  return matchElements(matcher, own,
                       fortran->isSequence ? withoutArrays(theirs) : theirs,
                       fortran->isSequence);
}
