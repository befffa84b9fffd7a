#include "Findings.h"

#include <stdlib.h>
#include <string.h>

static const char *const codes[NUM_CODES][2] = {
    [CODE_COUNT] = {"count", "The count of arguments differs."},
    [CODE_CLASS] = {"class", "The two sides have different classes of type."},
    [CODE_WIDTH] = {"width", "A scalar differs in size."},
    [CODE_PASSING] = {"passing",
                      "A value stands for a reference, or the reverse."},
    [CODE_REFERENT] = {"referent", "The type behind a pointer differs."},
    [CODE_LAYOUT] = {"layout", "A record or a variable differs in memory."},
    [CODE_DESCRIPTOR] = {"descriptor", "Only one side has a descriptor."},
    [CODE_RESULT] = {"result", "Only one side has a result."},
    [CODE_TRAVEL] = {"travel", "A value is passed in different places."},
    [CODE_VARIADIC] =
        {"variadic",
         "A variadic function needs more than a Fortran call gives."},
    [CODE_CONVENTION] = {"convention", "The calling conventions differ."},
    [CODE_UNDECLARED] = {"undeclared", "No header declares the C name."},
    [CODE_UNLINKABLE] = {"unlinkable", "The C name is no symbol."},
    [CODE_LABEL] = {"label", "C's calls go to another symbol."},
    [CODE_TWIN] = {"twin", "Two interfaces to one C name disagree."},
    [CODE_UNCHECKED] = {"unchecked", "A declaration could not be compared."},
    [CODE_LENGTH] =
        {"length",
         "C lacks a string's hidden length, or has another type for it."},
    [CODE_EXTENTS] = {"extents", "An array has other extents."},
    [CODE_ALIGNMENT] =
        {"alignment", "One side assumes more alignment than the other gives."},
    [CODE_ORDER] = {"order", "A field lies elsewhere than its namesake."},
    [CODE_CONSTANT] = {"constant",
                       "A constant has another value than its namesake."},
    [CODE_SIGN] = {"sign", "A negative value would be extended wrongly."}};

const char *nameOfCode(Code code) { return codes[code][0]; }

const char *describeCode(Code code) { return codes[code][1]; }

size_t countErrors(const Findings *findings) {
  size_t count = 0;
  for (size_t i = 0; i < findings->count; ++i)
    count += findings->items[i].verdict.severity == SEVERITY_ERROR;
  return count;
}

void addFinding(Findings *findings, const Finding *finding,
                const char *triple) {
  Task *task = findings->task;
  Finding kept = *finding;
  kept.verdict.next = NULL;
  kept.targets = (Words){0};
  const char **texts[] = {
      &kept.verdict.text,   &kept.verdict.advice, &kept.verdict.field,
      &kept.name,           &kept.symbol,         &kept.place.file,
      &kept.notePlace.file, &kept.note,           &triple};
  for (size_t i = 0; i < COUNT_OF(texts); ++i)
    if (*texts[i])
      *texts[i] = formatIn(task, "%s", *texts[i]);
  addWord(task, &kept.targets, triple);
  APPEND(task, findings, kept);
}

static int compareMessages(const Finding *a, const Finding *b) {
  int order = strcmp(a->place.file ? a->place.file : "",
                     b->place.file ? b->place.file : "");
  if (order)
    return order;
  if (a->place.line != b->place.line)
    return a->place.line < b->place.line ? -1 : 1;
  if (a->place.column != b->place.column)
    return a->place.column < b->place.column ? -1 : 1;
  return strcmp(a->verdict.text, b->verdict.text);
}

/// Of those that say the same, errors come first, and then the earlier.
static int compareFindings(const void *left, const void *right) {
  const Finding *a = *(const Finding *const *)left;
  const Finding *b = *(const Finding *const *)right;
  int order = compareMessages(a, b);
  order = order ? order : (int)b->verdict.severity - (int)a->verdict.severity;
  return order ? order : (a > b) - (a < b);
}

void mergeFindings(Findings *findings) {
  Task *task = findings->task;
  const Finding **sorted =
      (const Finding **)allocateIn(task, findings->count, sizeof(Finding *));
  for (size_t i = 0; i < findings->count; ++i)
    sorted[i] = &findings->items[i];
  qsort((void *)sorted, findings->count, sizeof(Finding *), compareFindings);
  Findings merged = {.task = task};
  for (size_t i = 0; i < findings->count; ++i) {
    Finding *last = merged.count ? &merged.items[merged.count - 1] : NULL;
    const char *triple = sorted[i]->targets.items[0];
    if (!last || compareMessages(last, sorted[i]))
      APPEND(task, &merged, *sorted[i]);
    else if (last->verdict.severity == sorted[i]->verdict.severity &&
             strcmp(last->targets.items[last->targets.count - 1], triple) != 0)
      addWord(task, &last->targets, triple);
  }
  *findings = merged;
}
