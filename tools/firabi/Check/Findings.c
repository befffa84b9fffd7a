#include "Findings.h"

#include "Describe.h"
#include "Wording.h"

#include <stdlib.h>

static json_t *copyText(const char *text) {
  return takeString(format("%s", text));
}

static json_t *describePlace(Place place) {
  return place.file ? json_pack("{so si si}", "file", copyText(place.file),
                                "line", place.line, "column", place.column)
                    : NULL;
}

static json_t *describeFinding(const Finding *finding) {
  const Verdict *verdict = &finding->verdict;
  json_t *notes = json_array();
  if (finding->note)
    json_array_append_new(notes, json_pack("{so so*}", "message",
                                           copyText(finding->note), "place",
                                           describePlace(finding->notePlace)));
  if (verdict->advice)
    json_array_append_new(
        notes, json_pack("{so}", "message", copyText(verdict->advice)));
  return checkMemory(json_pack(
      "{ss ss so so so* so so* s[] so}", "severity",
      verdict->severity == SEVERITY_ERROR ? "error" : "warning", "code",
      verdict->code, "name", copyText(finding->name), "symbol",
      copyText(finding->symbol), "argument",
      finding->argument ? json_integer((json_int_t)finding->argument) : NULL,
      "message", copyText(verdict->text), "place",
      describePlace(finding->place), "targets", "notes", notes));
}

void addFinding(json_t *findings, const Finding *finding, const char *triple) {
  Place place = finding->place;
  char *key = format("%s:%u:%u %s", place.file ? place.file : "", place.line,
                     place.column, finding->verdict.text);
  json_t *known = json_object_get(findings, key);
  bool isError = finding->verdict.severity == SEVERITY_ERROR;
  if (!known || (isError && hasText(known, "severity", "warning"))) {
    known = describeFinding(finding);
    json_object_set_new_nocheck(findings, key, known);
  }
  free(key);
  json_t *targets = json_object_get(known, "targets");
  const char *last =
      json_string_value(json_array_get(targets, json_array_size(targets) - 1));
  if (isError == hasText(known, "severity", "error") &&
      (!last || strcmp(last, triple) != 0))
    json_array_append_new(targets, json_string(triple));
}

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
  putchar('\n');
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

void printCheck(const json_t *check) {
  size_t numChecked = json_array_size(json_object_get(check, "targets"));
  FOR_EACH(finding, check, "findings") { printFinding(finding, numChecked); }
  FOR_EACH(target, check, "notChecked") {
    printf("note: %s is not checked: %s\n", textOf(target, "target"),
           textOf(target, "reason"));
  }
  fputs("Checked ", stdout);
  printCount(check, "procedures", "procedure", " and ");
  printCount(check, "variables", "variable", " on ");
  printf("%zu target%s: ", numChecked, pluralOf(numChecked));
  printCount(check, "errors", "error", ", ");
  printCount(check, "warnings", "warning", ".\n");
}
