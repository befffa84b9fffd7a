#include "Verdict.h"

void addVerdict(const Matcher *matcher, Verdicts *verdicts, Verdict verdict) {
  if (!verdict.severity || isFull(verdicts))
    return;
  Verdict *place = verdicts->count++
                       ? allocateIn(matcher->task, 1, sizeof verdict)
                       : &verdicts->first;
  *place = verdict;
  if (verdicts->last)
    verdicts->last->next = place;
  verdicts->last = place;
}

Verdict prefixed(const Matcher *matcher, const char *start, Verdict verdict) {
  Verdicts verdicts = {0};
  for (const Verdict *each = &verdict; each && each->severity;
       each = each->next) {
    Verdict copy = *each;
    copy.text = formatIn(matcher->task, "%s %s", start, each->text);
    copy.next = NULL;
    addVerdict(matcher, &verdicts, copy);
  }
  return verdicts.first;
}
