#include "Report.h"

#include "Compare.h"
#include "FortranReport.h"
#include "HeaderReport.h"
#include "Languages.h"

/// `input` keeps what need not be read again for the next target.
static json_t *reportOn(Task *task, const ReportJob *job, const char *triple,
                        Input *input) {
  bool isHeader = languageOf(job->input) == LANGUAGE_C_HEADER;
  if (languageOf(job->input) == LANGUAGE_FORTRAN)
    destroyInput(input);
  if (!isHeader && !input->module.ptr &&
      !loadInput(task, job->compilers, job->input, job->function, triple,
                 input))
    return NULL;
  Setting setting;
  if (!openSetting(task, job->compilers, triple, input->module, &setting))
    return NULL;
  json_t *report = isHeader ? reportHeader(&setting, job)
                            : reportProcedures(&setting, job, input);
  closeSetting(&setting);
  if (report && (isForeign(job->choice) || job->comparesConventions))
    json_object_set_new(report, "convention",
                        json_string(job->choice.rules->name));
  return report;
}

size_t countRefusals(const json_t *report) {
  size_t count = 0;
  FOR_EACH(function, report, "functions") { count += isRefused(function); }
  return count;
}

json_t *explainInput(Task *task, const ReportJob *job, const char *triple) {
  Input input = {0};
  json_t *report = reportOn(task, job, triple, &input);
  destroyInput(&input);
  if (countRefusals(report) <
      json_array_size(json_object_get(report, "functions")))
    return report;
  json_decref(report);
  return NULL;
}

json_t *compareTargets(Task *task, const ReportJob *job, const Words *triples,
                       const Choice *choices, size_t count) {
  json_t *reports = checkIn(task, json_array());
  Input input = {0};
  bool isWhole = true;
  ReportJob each = *job;
  each.comparesConventions = count > 1;
  for (size_t i = 0; isWhole && i < triples->count * count; ++i) {
    each.choice = choices[i % count];
    isWhole = !json_array_append_new(
        reports, reportOn(task, &each, triples->items[i / count], &input));
  }
  destroyInput(&input);
  json_t *comparison =
      isWhole ? compareReports(task, reports, count > 1) : NULL;
  json_decref(reports);
  if (!comparison || json_array_size(json_object_get(comparison, "functions")))
    return comparison;
  failIn(task, "'%s' has no such function on any target", job->input);
  json_decref(comparison);
  return NULL;
}
