#include "Findings.h"

#include <stdlib.h>
#include <string.h>

const char *nameOfCode(Code code) {
  static const char *const names[] = {[CODE_COUNT] = "count",
                                      [CODE_CLASS] = "class",
                                      [CODE_WIDTH] = "width",
                                      [CODE_PASSING] = "passing",
                                      [CODE_REFERENT] = "referent",
                                      [CODE_LAYOUT] = "layout",
                                      [CODE_DESCRIPTOR] = "descriptor",
                                      [CODE_RESULT] = "result",
                                      [CODE_TRAVEL] = "travel",
                                      [CODE_VARIADIC] = "variadic",
                                      [CODE_CONVENTION] = "convention",
                                      [CODE_UNDECLARED] = "undeclared",
                                      [CODE_UNLINKABLE] = "unlinkable",
                                      [CODE_LABEL] = "label",
                                      [CODE_TWIN] = "twin",
                                      [CODE_UNCHECKED] = "unchecked"};
  return names[code];
}

void addFinding(Findings *findings, const Finding *finding,
                const char *triple) {
  Task *task = findings->task;
  Finding kept = *finding;
  const char **texts[] = {
      &kept.verdict.text, &kept.verdict.advice, &kept.name, &kept.symbol,
      &kept.place.file,   &kept.notePlace.file, &kept.note, &triple};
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
