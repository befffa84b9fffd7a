// The walk follows C's type. It pairs each part with the smallest part of
// Fortran's that holds the same bytes, and never looks twice at a pair that
// agreed, so shared types and long arrays cost little.
#include "MatchFields.h"

#include "MemberNames.h"
#include "Wording.h"

#include <inttypes.h>

/// A type at an offset from the start of the whole.
typedef Field Part;

bool isSameScalar(const FirabiType *fortran, const FirabiType *c) {
  return fortran->size == c->size && isReal(fortran) == isReal(c) &&
         (!isReal(c) || fortran->llvm.scalar == c->llvm.scalar);
}

static const FirabiType *innermostOf(const FirabiType *type) {
  while (type->element)
    type = type->element;
  return type;
}

/// Whether it is a record, or an array of them. C_PTR counts as none.
static bool hasFields(const FirabiType *type) {
  type = innermostOf(type);
  return isRecord(type) && !type->standsForPointer;
}

const FirabiType *scalarOf(const FirabiType *type) {
  type = innermostOf(type);
  return type->standsForPointer ? type->fields->type
         : isRecord(type)       ? NULL
                                : type;
}

static uint64_t endOf(Part part) { return part.offset + part.type->size; }

static Part memberOf(Part part, uint64_t index) {
  Field field = fieldOf(part.type, index);
  return (Part){field.type, part.offset + field.offset};
}

/// The first member of Fortran's `part` that ends after `offset`, or their
/// count.
static uint64_t indexAfter(Part part, uint64_t offset) {
  uint64_t begin = 0;
  for (uint64_t end = part.type->numMembers; begin < end;) {
    uint64_t middle = begin + (end - begin) / 2;
    if (endOf(memberOf(part, middle)) <= offset)
      begin = middle + 1;
    else
      end = middle;
  }
  return begin;
}

static bool holds(Part part, uint64_t begin, uint64_t end) {
  return part.offset <= begin && end <= endOf(part);
}

/// Narrows `own` to the smallest record or run of like scalars that holds the
/// bytes.
static Part narrow(Part own, uint64_t begin, uint64_t end) {
  while (hasFields(own.type)) {
    uint64_t index = indexAfter(own, begin);
    if (index == own.type->numMembers ||
        !holds(memberOf(own, index), begin, end))
      break;
    own = memberOf(own, index);
  }
  return own;
}

/// How many bytes later `own` is the same again; 0 if it never is.
static uint64_t periodOf(Part own) {
  return !hasFields(own.type) ? scalarOf(own.type)->size
         : isArray(own.type)  ? own.type->element->size
                              : 0;
}

static uint64_t greatestCommonDivisor(uint64_t a, uint64_t b) {
  return b ? greatestCommonDivisor(b, a % b) : a;
}

/// Bindings hold what is private as an array of bytes.
static bool hasScalarLike(Part own, Part theirs) {
  if (hasFields(own.type) || !holds(own, theirs.offset, endOf(theirs)))
    return false;
  const FirabiType *scalar = scalarOf(own.type);
  return (isArray(own.type) && scalar->size == 1) ||
         ((theirs.offset - own.offset) % scalar->size == 0 &&
          isSameScalar(scalar, scalarOf(theirs.type)));
}

#define NOWHERE UINT64_MAX

static uint64_t findMismatch(const Matcher *matcher, Part own, Part first,
                             uint64_t count);

/// Any bytes may spell a union or a bit-field, and bindings spell padding out.
static uint64_t findMismatchInOne(const Matcher *matcher, Part own,
                                  Part theirs) {
  const FirabiType *type = theirs.type;
  if (type->element)
    return findMismatch(matcher, own, memberOf(theirs, 0), type->numMembers);
  if (!hasFields(type))
    return hasScalarLike(narrow(own, theirs.offset, endOf(theirs)), theirs)
               ? NOWHERE
               : theirs.offset;
  uint64_t found = NOWHERE;
  for (uint64_t i = 0;
       found == NOWHERE && !type->isUnion && i < type->numMembers; ++i)
    if (!isBitField(bitsOf(type, i)))
      found = findMismatch(matcher, own, memberOf(theirs, i), 1);
  return found;
}

/// Splits the row where a member of `own` ends, so that the same pairs recur.
static uint64_t findMismatchInRow(const Matcher *matcher, Part own, Part first,
                                  uint64_t count) {
  uint64_t found = NOWHERE;
  for (uint64_t taken = 0; found == NOWHERE && count;
       count -= taken, first.offset += taken * first.type->size) {
    uint64_t index = indexAfter(own, first.offset);
    bool hasMember = index < own.type->numMembers;
    Part member = hasMember ? memberOf(own, index) : own;
    bool isWithin = hasMember && holds(member, first.offset, endOf(first));
    taken = isWithin ? minOf(count,
                             (endOf(member) - first.offset) / first.type->size)
                     : 1;
    found = isWithin ? findMismatch(matcher, member, first, taken)
                     : findMismatchInOne(matcher, own, first);
  }
  return found;
}

/// How many of C's type, in a row from `offset`, are known to agree with
/// Fortran's.
static uint64_t *agreedCountOf(const Matcher *matcher, const FirabiType *own,
                               const FirabiType *theirs, uint64_t offset) {
  const void *key = own;
  uint64_t *count = NULL;
  // The entry for the two types is itself the key for their offsets.
  for (int level = 0; level < 2; ++level, key = count) {
    uintptr_t tag = level ? offset : (uintptr_t)theirs;
    if (!(count = mapGet(matcher->known, key, tag))) {
      count = allocateIn(matcher->task, 1, sizeof *count);
      remember(matcher->task, matcher->known, key, tag, count);
    }
  }
  return count;
}

/// The offset of the first scalar, in a row of `count` of C's `first`, for
/// which `own` has nothing like it.
static uint64_t findMismatch(const Matcher *matcher, Part own, Part first,
                             uint64_t count) {
  uint64_t stride = first.type->size;
  if (!stride || isEmpty(first.type))
    return NOWHERE;
  uint64_t end = first.offset + count * stride;
  own = narrow(own, first.offset, end);
  uint64_t offset = first.offset - own.offset;
  uint64_t period = holds(own, first.offset, end) ? periodOf(own) : 0;
  if (period) {
    count = minOf(count, period / greatestCommonDivisor(period, stride));
    offset %= period;
  }
  uint64_t *agreed = agreedCountOf(matcher, own.type, first.type, offset);
  if (count <= *agreed)
    return NOWHERE;
  uint64_t found = findMismatchInRow(matcher, own, first, count);
  if (found == NOWHERE)
    *agreed = count;
  return found;
}

/// The field of like scalars at `offset`; its type is NULL if there is none.
static Declaration fieldAt(const Matcher *matcher, const SourceType *type,
                           uint64_t offset, bool isC) {
  const char *name = "";
  while (offset < type->layout->size) {
    const FirabiType *layout = type->layout;
    if (!hasFields(layout))
      return (Declaration){name, .type = type};
    Part whole = {layout, 0};
    uint64_t i = isArray(layout) ? offset / layout->element->size : 0;
    while (i < layout->numMembers &&
           (isBitField(bitsOf(layout, i)) ||
            !holds(memberOf(whole, i), offset, offset + 1)))
      ++i;
    if (i == layout->numMembers)
      break;
    name = nameOfMember(matcher->task, name, type, i, isC);
    offset -= fieldOf(layout, i).offset;
    type = typeOfMember(type, i);
  }
  return (Declaration){.name = ""};
}

static const char *spellField(const Matcher *matcher, Declaration field) {
  if (!field.type)
    return "no field";
  const char *noun = nounFor(matcher, scalarOf(field.type->layout));
  return *field.name ? formatIn(matcher->task, "%s (%s)", noun, field.name)
                     : noun;
}

typedef struct Listing {
  const SourceType *fortran, *c;
  Verdicts verdicts;
} Listing;

static Verdict failField(const Matcher *matcher, const Listing *listing,
                         uint64_t offset) {
  Declaration own = fieldAt(matcher, listing->fortran, offset, false);
  Declaration theirs = fieldAt(matcher, listing->c, offset, true);
  Verdict verdict =
      MISTAKE(matcher, CODE_LAYOUT,
              "has at offset %" PRIu64 " %s in Fortran and %s in C", offset,
              spellField(matcher, own), spellField(matcher, theirs));
  verdict.field = *theirs.name ? theirs.name : NULL;
  const char *advice =
      own.type && theirs.type ? adviseType(matcher, theirs.type) : NULL;
  return advising(verdict,
                  advice && *own.name
                      ? formatIn(matcher->task, "%s for %s", advice, own.name)
                      : advice);
}

/// Of an array, only the first wrong element is looked into.
static void listMismatches(const Matcher *matcher, Listing *listing,
                           Part theirs) {
  const FirabiType *type = theirs.type;
  uint64_t offset =
      isFull(&listing->verdicts)
          ? NOWHERE
          : findMismatch(matcher, (Part){listing->fortran->layout, 0}, theirs,
                         1);
  if (offset == NOWHERE)
    return;
  if (!hasFields(type))
    addVerdict(matcher, &listing->verdicts,
               failField(matcher, listing, offset));
  else if (type->element)
    listMismatches(
        matcher, listing,
        memberOf(theirs, (offset - theirs.offset) / type->element->size));
  else
    for (uint64_t i = 0; i < type->numMembers; ++i)
      if (!isBitField(bitsOf(type, i)))
        listMismatches(matcher, listing, memberOf(theirs, i));
}

bool hasSameFields(const Matcher *matcher, const FirabiType *fortran,
                   const FirabiType *c) {
  return findMismatch(matcher, (Part){fortran, 0}, (Part){c, 0}, 1) == NOWHERE;
}

Verdict matchFields(const Matcher *matcher, const SourceType *fortran,
                    const SourceType *c) {
  Listing listing = {fortran, .c = c};
  listMismatches(matcher, &listing, (Part){c->layout, 0});
  return listing.verdicts.first;
}
