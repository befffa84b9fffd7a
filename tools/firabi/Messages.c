#include "Messages.h"

#include "Wording.h"

static void printStart(const json_t *message, const char *severity) {
  const json_t *place = json_object_get(message, "place");
  if (place)
    printf("%s:%lld:%lld: ", textOf(place, "file"), numberOf(place, "line"),
           numberOf(place, "column"));
  printf("%s: %s", severity, textOf(message, "message"));
}

static void printFinding(const json_t *finding, size_t numChecked) {
  size_t count = json_array_size(json_object_get(finding, "targets"));
  printStart(finding, textOf(finding, "severity"));
  if (count == numChecked && count > 2)
    printf(", on all %zu targets", count);
  else
    FOR_EACH(target, finding, "targets") {
      printf("%s%s",
             !targetIndex               ? ", on "
             : targetIndex + 1 == count ? " and "
                                        : ", ",
             json_string_value(target));
    }
  printf(" [%s]\n", textOf(finding, "code"));
  FOR_EACH(note, finding, "notes") {
    printStart(note, "note");
    putchar('\n');
  }
}

static void printCount(const json_t *check, const char *key, const char *noun,
                       const char *after) {
  long long count = numberOf(json_object_get(check, "counts"), key);
  printf("%lld %s%s%s", count, noun, pluralOf((uint64_t)count), after);
}

void printCheck(Task *task, const json_t *check) {
  size_t numChecked = json_array_size(json_object_get(check, "targets"));
  FOR_EACH(finding, check, "findings") { printFinding(finding, numChecked); }
  const json_t *counts = json_object_get(check, "counts");
  if (numberOf(counts, "calls") || numberOf(counts, "types") ||
      numberOf(counts, "constants")) {
    fputs("Compared ", stdout);
    printCount(check, "calls", "implicit call", ", and by name ");
    printCount(check, "types", "type", " and ");
    printCount(check, "constants", "constant", ".\n");
  }
  if (numberOf(counts, "known")) {
    fputs("Left out ", stdout);
    printCount(check, "known", "finding", " that the baseline has.\n");
  }
  FOR_EACH(gap, check, "notRead") { printf("note: %s\n", spellGap(task, gap)); }
  FOR_EACH(gap, check, "notChecked") {
    printf("note: %s\n", spellGap(task, gap));
  }
  fputs("Checked ", stdout);
  printCount(check, "procedures", "procedure", " and ");
  printCount(check, "variables", "variable", " on ");
  printf("%zu target%s: ", numChecked, pluralOf(numChecked));
  printCount(check, "errors", "error", ", ");
  printCount(check, "warnings", "warning", ".\n");
}
