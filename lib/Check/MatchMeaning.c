#include "MatchMeaning.h"

#include "MemberNames.h"
#include "Words.h"

#include <inttypes.h>
#include <string.h>

/// The fastest first. One that is negative is not known.
typedef struct Extents {
  int64_t *items;
  size_t count;
  const SourceType *element;
} Extents;

static void addExtents(Task *task, const SourceType *type, Extents *extents) {
  extents->element = type;
  if (!type->layout || !isArray(type->layout) || !type->inner)
    return;
  addExtents(task, type->inner, extents);
  APPEND(task, extents,
         type->isSequence ? -1 : (int64_t)type->layout->numMembers);
}

static const char *spellExtents(Task *task, Extents extents, bool isC) {
  Words words = {0};
  for (size_t i = 0; i < extents.count; ++i) {
    int64_t extent = extents.items[isC ? extents.count - 1 - i : i];
    addWord(task, &words,
            extent >= 0 ? formatIn(task, "%" PRId64, extent)
            : isC       ? ""
                        : "*");
  }
  return formatIn(task, isC ? "[%s]" : "(%s)",
                  joinWords(task, &words, isC ? "][" : ","));
}

static int64_t productOf(Extents extents) {
  int64_t product = 1;
  for (size_t i = 0; i < extents.count; ++i)
    if (extents.items[i] < 0 ||
        __builtin_mul_overflow(product, extents.items[i], &product))
      return -1;
  return product;
}

/// One side may take an array of any rank for a flat one.
static Verdict matchExtents(const Matcher *matcher, Extents own, Extents theirs,
                            const char *field) {
  const FirabiType *a = own.element->layout;
  const FirabiType *b = theirs.element->layout;
  if (!a || !b || a->size != b->size || !theirs.count)
    return AGREED;
  bool differs = productOf(own) >= 0 && productOf(theirs) >= 0 &&
                 productOf(own) != productOf(theirs);
  for (size_t i = 0; own.count == theirs.count && i < own.count; ++i)
    differs |= own.items[i] >= 0 && theirs.items[i] >= 0 &&
               own.items[i] != theirs.items[i];
  if (!differs)
    return AGREED;
  Task *task = matcher->task;
  Verdict verdict =
      DOUBT(matcher, CODE_EXTENTS, "has %s%s in Fortran and %s in C",
            *field      ? field
            : own.count ? "the extents "
                        : "one element",
            own.count ? spellExtents(task, own, false) : "",
            spellExtents(task, theirs, true));
  verdict.field = *field ? field : NULL;
  return advising(verdict, formatIn(task, "use %s%s",
                                    theirs.count > 1 ? "C's in reverse, " : "",
                                    spellExtents(task, theirs, false)));
}

Verdict matchWrittenExtents(const Matcher *matcher, const SourceType *fortran,
                            const SourceType *c) {
  Task *task = matcher->task;
  if (fortran->isSequence && !fortran->rank)
    return AGREED;
  Extents own = {(int64_t *)fortran->extents, fortran->rank, fortran->inner};
  Extents theirs = {0};
  addExtents(task, c->inner, &theirs);
  if (c->rank || theirs.count)
    APPEND(task, &theirs, c->rank ? *c->extents : -1);
  // A pointer to one array has no slower extent than the array's own.
  if (!c->rank && theirs.count && own.count == theirs.count - 1)
    --theirs.count;
  return matchExtents(matcher, own, theirs, "");
}

static size_t findField(const SourceType *record, const char *name) {
  size_t found = record->numMembers;
  for (size_t i = 0; i < record->numMembers; ++i)
    if (!strcasecmp(record->members[i].name, name) &&
        (found == record->numMembers || !strcmp(record->members[i].name, name)))
      found = i;
  return found;
}

/// Whether C has `name` at that offset, in any case.
static bool hasFieldAt(const SourceType *record, const char *name,
                       uint64_t offset) {
  for (size_t i = 0; i < record->numMembers; ++i)
    if (record->layout->fields[i].offset == offset &&
        !strcasecmp(record->members[i].name, name))
      return true;
  return false;
}

static void listDifferences(const Matcher *matcher, const SourceType *fortran,
                            const SourceType *c, const char *path,
                            Verdicts *verdicts);

static void listInRecords(const Matcher *matcher, const SourceType *fortran,
                          const SourceType *c, const char *path,
                          Verdicts *verdicts) {
  size_t next = 0;
  for (size_t i = 0; i < fortran->numMembers; ++i) {
    const Declaration *own = &fortran->members[i];
    uint64_t offset = fortran->layout->fields[i].offset;
    const char *field = nameOfMember(matcher->task, path, fortran, i, false);
    while (next < c->numMembers && c->layout->fields[next].offset < offset)
      ++next;
    bool isThere = next < c->numMembers &&
                   c->layout->fields[next].offset == offset &&
                   !isBitField(bitsOf(c->layout, next));
    bool isNamed = isThere && !strcasecmp(c->members[next].name, own->name);
    size_t namesake = isNamed ? next : findField(c, own->name);
    if (!isNamed && namesake < c->numMembers &&
        !isBitField(bitsOf(c->layout, namesake)) &&
        !hasFieldAt(c, own->name, offset)) {
      Verdict verdict = DOUBT(
          matcher, CODE_ORDER,
          "has %s at offset %" PRIu64 " in Fortran and at %" PRIu64 " in C",
          field, offset, c->layout->fields[namesake].offset);
      verdict.field = field;
      addVerdict(matcher, verdicts, verdict);
    } else if (isThere &&
               (isNamed || own->type->layout->size ==
                               c->members[next].type->layout->size)) {
      listDifferences(matcher, own->type, c->members[next].type, field,
                      verdicts);
    }
  }
}

static void listDifferences(const Matcher *matcher, const SourceType *fortran,
                            const SourceType *c, const char *path,
                            Verdicts *verdicts) {
  Extents own = {0};
  Extents theirs = {0};
  addExtents(matcher->task, fortran, &own);
  addExtents(matcher->task, c, &theirs);
  if (own.count)
    addVerdict(matcher, verdicts, matchExtents(matcher, own, theirs, path));
  fortran = own.element;
  c = theirs.element;
  // Types that share their parts are walked once.
  if (isFull(verdicts) || !fortran->numMembers || !c->numMembers ||
      !isStruct(c->layout) ||
      mapGet(matcher->known, fortran->members, (uintptr_t)c->members))
    return;
  size_t count = verdicts->count;
  listInRecords(matcher, fortran, c, path, verdicts);
  if (verdicts->count == count)
    remember(matcher->task, matcher->known, fortran->members,
             (uintptr_t)c->members, c);
}

Verdict matchMeaning(const Matcher *matcher, const SourceType *fortran,
                     const SourceType *c) {
  Verdicts verdicts = {0};
  listDifferences(matcher, fortran, c, "", &verdicts);
  return verdicts.first;
}
