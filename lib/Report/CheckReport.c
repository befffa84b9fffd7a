#include "CheckReport.h"

static json_t *describeWords(Task *task, const Words *words) {
  json_t *list = checkIn(task, json_array());
  for (size_t i = 0; i < words->count; ++i)
    json_array_append_new(list, makeString(task, words->items[i]));
  return list;
}

static json_t *describePlace(Task *task, Place place) {
  return place.file
             ? json_pack("{so si si}", "file", makeString(task, place.file),
                         "line", place.line, "column", place.column)
             : NULL;
}

static json_t *describeFinding(Task *task, const Finding *finding) {
  const Verdict *verdict = &finding->verdict;
  json_t *notes = json_array();
  if (finding->note)
    json_array_append_new(
        notes, json_pack("{so so*}", "message", makeString(task, finding->note),
                         "place", describePlace(task, finding->notePlace)));
  if (verdict->advice)
    json_array_append_new(
        notes, json_pack("{so}", "message", makeString(task, verdict->advice)));
  return checkIn(
      task,
      json_pack("{ss ss so so so* so so* so so}", "severity",
                verdict->severity == SEVERITY_ERROR ? "error" : "warning",
                "code", nameOfCode(verdict->code), "name",
                makeString(task, finding->name), "symbol",
                makeString(task, finding->symbol), "argument",
                finding->argument ? json_integer((json_int_t)finding->argument)
                                  : NULL,
                "message", makeString(task, verdict->text), "place",
                describePlace(task, finding->place), "targets",
                describeWords(task, &finding->targets), "notes", notes));
}

json_t *describeCheck(Task *task, const CheckResult *result) {
  json_t *findings = checkIn(task, json_array());
  for (size_t i = 0; i < result->findings.count; ++i)
    json_array_append_new(findings,
                          describeFinding(task, &result->findings.items[i]));
  json_t *skipped = checkIn(task, json_array());
  for (size_t i = 0; i < result->skipped.count; ++i) {
    const SkippedTarget *target = &result->skipped.items[i];
    json_array_append_new(skipped, json_pack("{ss so}", "target",
                                             target->triple, "reason",
                                             makeString(task, target->reason)));
  }
  return checkIn(
      task,
      json_pack("{so so so s{sI sI sI sI}}", "findings", findings, "targets",
                describeWords(task, &result->targets), "notChecked", skipped,
                "counts", "procedures", (json_int_t)result->numProcedures,
                "variables", (json_int_t)result->numVariables, "errors",
                (json_int_t)result->numErrors, "warnings",
                (json_int_t)(result->findings.count - result->numErrors)));
}
