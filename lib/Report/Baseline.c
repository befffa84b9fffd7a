#include "Baseline.h"

#include "CheckReport.h"
#include "Files.h"

#include <stdlib.h>

enum { BASELINE_VERSION = 1 };

static const char *keyOf(Task *task, const json_t *finding) {
  return formatIn(task, "%s\n%s\n%lld\n%s\n%s", textOf(finding, "symbol"),
                  textOf(finding, "name"), numberOf(finding, "argument"),
                  textOf(finding, "field"), textOf(finding, "code"));
}

typedef struct Keyed {
  const char *key;
  json_t *finding;
} Keyed;

static int compareKeys(const void *left, const void *right) {
  return strcmp(((const Keyed *)left)->key, ((const Keyed *)right)->key);
}

/// It is sorted by name, so that moving code leaves the file as it was.
json_t *describeBaseline(Task *task, const CheckResult *result) {
  json_t *check = describeCheck(task, result);
  Keyed *sorted = allocateIn(task, result->findings.count, sizeof *sorted);
  FOR_EACH(finding, check, "findings") {
    json_object_del(finding, "place");
    json_object_del(finding, "notes");
    sorted[findingIndex] =
        (Keyed){formatIn(task, "%s\n%s", keyOf(task, finding),
                         textOf(finding, "message")),
                finding};
  }
  qsort(sorted, result->findings.count, sizeof *sorted, compareKeys);
  json_t *findings = checkIn(task, json_array());
  for (size_t i = 0; i < result->findings.count; ++i)
    json_array_append(findings, sorted[i].finding);
  json_t *baseline = json_pack(
      "{ss si sO so}", "format", "firabi-baseline", "version", BASELINE_VERSION,
      "targets", json_object_get(check, "targets"), "findings", findings);
  json_decref(check);
  return checkIn(task, baseline);
}

json_t *readBaseline(Task *task, const char *path) {
  Text text;
  if (!readFile(task, path, &text))
    return NULL;
  size_t mark = startsWith(text.data, "\xEF\xBB\xBF") ? 3 : 0;
  json_error_t error;
  json_t *baseline =
      json_loadb(text.data + mark, text.length - mark, 0, &error);
  free(text.data);
  if (!baseline)
    tellAt(
        task, SEVERITY_ERROR,
        (Place){path, (unsigned)maxOf(error.line, 1), (unsigned)error.column},
        "this is not JSON: %s", error.text);
  else if (hasText(baseline, "format", "firabi-baseline") &&
           numberOf(baseline, "version") > BASELINE_VERSION)
    failIn(task,
           "'%s' is a baseline of version %lld, which needs a later firabi",
           path, numberOf(baseline, "version"));
  else if (!hasText(baseline, "format", "firabi-baseline") ||
           numberOf(baseline, "version") < 1 ||
           !json_is_array(json_object_get(baseline, "targets")) ||
           !json_is_array(json_object_get(baseline, "findings")))
    failIn(task, "'%s' is not a baseline; --write-baseline makes one", path);
  else
    return baseline;
  json_decref(baseline);
  return NULL;
}

/// How many more findings with one key, severity and target are known.
static long long addToCount(Task *task, json_t *counts, const char *key,
                            const char *severity, const char *target,
                            long long amount) {
  key = formatIn(task, "%s\n%s\n%s", key, severity, target);
  long long count = numberOf(counts, key) + amount;
  if (count >= 0)
    json_object_set_new(counts, key, json_integer(count));
  return count;
}

/// An error that has become a warning is still known. On a target that the
/// baseline never saw, so is a finding that it has on any other.
static bool takeKnown(Task *task, json_t *counts, const json_t *finding) {
  const char *key = keyOf(task, finding);
  bool isKnown = json_object_get(counts, key);
  FOR_EACH(item, finding, "targets") {
    const char *target = json_string_value(item);
    if (json_object_get(counts, target))
      isKnown &= addToCount(task, counts, key, textOf(finding, "severity"),
                            target, -1) >= 0 ||
                 addToCount(task, counts, key, "error", target, -1) >= 0;
  }
  return isKnown;
}

void applyBaseline(Task *task, const json_t *baseline, CheckResult *result) {
  json_t *counts = checkIn(task, json_object());
  FOR_EACH(target, baseline, "targets") {
    json_object_set_new(counts, json_string_value(target), json_true());
  }
  FOR_EACH(known, baseline, "findings") {
    const char *key = keyOf(task, known);
    json_object_set_new(counts, key, json_true());
    FOR_EACH(target, known, "targets") {
      if (json_is_string(target))
        addToCount(task, counts, key, textOf(known, "severity"),
                   json_string_value(target), 1);
    }
  }
  json_t *check = describeCheck(task, result);
  Findings *findings = &result->findings;
  size_t kept = 0;
  FOR_EACH(finding, check, "findings") {
    if (!takeKnown(task, counts, finding))
      findings->items[kept++] = findings->items[findingIndex];
  }
  result->numKnown = findings->count - kept;
  findings->count = kept;
  json_decref(check);
  json_decref(counts);
}
