#include "Check.h"

#include "MatchNames.h"

#include <string.h>

static bool isDone(const CheckResult *result, const char *triple) {
  for (size_t i = 0; i < result->targets.count; ++i)
    if (!strcmp(result->targets.items[i], triple))
      return true;
  return false;
}

static bool checkSources(const CheckJob *job, Setting *setting,
                         Headers *headers, CheckResult *result) {
  Bindings bindings = {0};
  if (!readBindings(setting, job->compilers, &job->sources, &bindings))
    return false;
  Map known = {0};
  Matcher matcher = {&setting->task, setting->importer.target,
                     setting->importer.context, &known};
  matchBindings(&matcher, &bindings, headers, &result->findings);
  mapDestroy(&known);
  size_t numProcedures = 0;
  for (size_t i = 0; i < bindings.count; ++i)
    numProcedures += bindings.items[i].declaration.type->form == FORM_FUNCTION;
  result->numProcedures = maxOf(result->numProcedures, numProcedures);
  result->numVariables =
      maxOf(result->numVariables, bindings.count - numProcedures);
  return true;
}

static bool checkInSetting(Task *task, const CheckJob *job, Setting *setting,
                           CheckResult *result) {
  const char *triple =
      formatIn(task, "%s", firabiTargetGetTriple(setting->importer.target));
  if (isDone(result, triple))
    return true;
  Headers headers;
  HeaderStatus status =
      readHeaders(setting, job->compilers, &job->headers, &headers);
  bool isChecked =
      status == HEADERS_READ && checkSources(job, setting, &headers, result);
  if (isChecked)
    addWord(task, &result->targets, triple);
  if (status == HEADERS_MISSING)
    APPEND(task, &result->skipped,
           (SkippedTarget){triple,
                           formatIn(task, "its system headers are missing (%s)",
                                    headers.missing)});
  closeHeaders(&headers);
  return isChecked || status == HEADERS_MISSING;
}

static bool checkTarget(Task *task, const CheckJob *job, const char *triple,
                        CheckResult *result) {
  Setting setting;
  if (!openSetting(task, job->compilers, triple, (MlirModule){0}, &setting))
    return false;
  bool isSound = checkInSetting(task, job, &setting, result);
  closeSetting(&setting);
  return isSound;
}

bool checkBindings(Task *task, const CheckJob *job, CheckResult *result) {
  *result = (CheckResult){.findings = {.task = task}};
  bool isSound = job->triples.count || checkTarget(task, job, NULL, result);
  for (size_t i = 0; isSound && i < job->triples.count; ++i)
    isSound = checkTarget(task, job, job->triples.items[i], result);
  mergeFindings(&result->findings);
  for (size_t i = 0; i < result->findings.count; ++i)
    result->numErrors +=
        result->findings.items[i].verdict.severity == SEVERITY_ERROR;
  return isSound;
}
