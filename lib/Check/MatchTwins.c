#include "MatchTwins.h"

#include "MatchFields.h"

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

static void matchTwin(const Inquiry *inquiry, const Symbol *symbol) {
  const Matcher *matcher = inquiry->matcher;
  const Binding *first = symbol->first;
  const SourceType *own = inquiry->binding->declaration.type;
  // Two bodies belong to two programs.
  if (first == inquiry->binding || !own->hasPrototype ||
      !first->declaration.type->hasPrototype ||
      (first->isDefined && inquiry->binding->isDefined))
    return;
  const char *what = findDisagreement(matcher, own, first->declaration.type,
                                      symbol->isVariadic);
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
  fileFinding(inquiry, &finding);
}

void matchTwins(const Search *search) {
  for (size_t i = 0; i < search->bindings->count; ++i) {
    const Binding *binding = &search->bindings->items[i];
    if (binding->isBindC && binding->kind == BINDING_PROCEDURE)
      matchTwin(
          &(Inquiry){&search->matcher, binding, .findings = search->findings},
          search->outcomes[i].symbol);
  }
}
