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
      json_pack(
          "{ss ss so so so* so* so so* so so}", "severity",
          verdict->severity == SEVERITY_ERROR ? "error" : "warning", "code",
          nameOfCode(verdict->code), "name", makeString(task, finding->name),
          "symbol", makeString(task, finding->symbol), "argument",
          finding->argument ? json_integer((json_int_t)finding->argument)
                            : NULL,
          "field", verdict->field ? makeString(task, verdict->field) : NULL,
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
  json_t *unread = checkIn(task, json_array());
  for (size_t i = 0; i < result->gaps.count; ++i) {
    const Gap *gap = &result->gaps.items[i];
    json_array_append_new(
        gap->file ? unread : skipped,
        json_pack("{so* ss so}", "file",
                  gap->file ? makeString(task, gap->file) : NULL, "target",
                  gap->triple, "reason", makeString(task, gap->reason)));
  }
  const Counts *counts = &result->counts;
  size_t numErrors = countErrors(&result->findings);
  return checkIn(
      task,
      json_pack("{so so so so s{sI sI sI sI sI sI sI sI}}", "findings",
                findings, "targets", describeWords(task, &result->targets),
                "notChecked", skipped, "notRead", unread, "counts",
                "procedures", (json_int_t)counts->procedures, "variables",
                (json_int_t)counts->variables, "calls",
                (json_int_t)counts->calls, "types", (json_int_t)counts->records,
                "constants", (json_int_t)counts->constants, "errors",
                (json_int_t)numErrors, "warnings",
                (json_int_t)(result->findings.count - numErrors), "known",
                (json_int_t)result->numKnown));
}
