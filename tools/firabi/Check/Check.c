#include "Check.h"

#include "MatchNames.h"

#include <stdlib.h>

typedef struct Progress {
  json_t *findings, *targets, *notChecked;
  size_t numProcedures, numVariables; ///< The most on any target.
} Progress;

static bool isDone(const Progress *progress, const char *triple) {
  for (size_t i = 0; i < json_array_size(progress->targets); ++i)
    if (!strcmp(json_string_value(json_array_get(progress->targets, i)),
                triple))
      return true;
  return false;
}

static bool checkSources(const Request *request, const char *triple,
                         Setting *setting, Headers *headers,
                         Progress *progress) {
  Bindings bindings = {0};
  bool isRead = readBindings(request, triple, setting, &bindings);
  if (isRead) {
    Matcher matcher = {&setting->arena, setting->importer.target,
                       setting->importer.context};
    matchBindings(&matcher, &bindings, headers, progress->findings);
    json_array_append_new(progress->targets,
                          json_string(firabiTargetGetTriple(matcher.target)));
  }
  size_t numProcedures = 0;
  for (size_t i = 0; i < bindings.count; ++i)
    numProcedures += bindings.items[i].declaration.type->form == FORM_FUNCTION;
  progress->numProcedures = maxOf(progress->numProcedures, numProcedures);
  progress->numVariables =
      maxOf(progress->numVariables, bindings.count - numProcedures);
  free(bindings.items);
  return isRead;
}

static bool checkTarget(const Request *request, const char *triple,
                        Progress *progress) {
  Setting setting;
  if (!openSetting(request, triple, &setting))
    return false;
  const FirabiTarget *target = setting.importer.target;
  const char *canonical = firabiTargetGetTriple(target);
  Headers headers = {0};
  bool isChecked = isDone(progress, canonical);
  if (!isChecked) {
    const char *missing = NULL;
    HeaderStatus status = readHeaders(
        &(HeaderRequest){&request->headers, &request->clangOptions, target,
                         setting.importer.context, &setting.arena},
        &headers, &missing);
    if (status == HEADERS_MISSING)
      json_array_append_new(
          progress->notChecked,
          json_pack("{ss ss}", "target", canonical, "reason",
                    formatIn(&setting.arena,
                             "its system headers are missing (%s)", missing)));
    isChecked =
        status == HEADERS_READ
            ? checkSources(request, canonical, &setting, &headers, progress)
            : status == HEADERS_MISSING;
  }
  closeHeaders(&headers);
  closeSetting(&setting);
  return isChecked;
}

static int compareFindings(const void *left, const void *right) {
  const json_t *findings[] = {*(const json_t *const *)left,
                              *(const json_t *const *)right};
  const json_t *a = json_object_get(findings[0], "place");
  const json_t *b = json_object_get(findings[1], "place");
  long long order = strcmp(textOf(a, "file"), textOf(b, "file"));
  order = order ? order : numberOf(a, "line") - numberOf(b, "line");
  order = order ? order : numberOf(a, "column") - numberOf(b, "column");
  order = order ? order
                : strcmp(textOf(findings[0], "message"),
                         textOf(findings[1], "message"));
  return (order > 0) - (order < 0);
}

static json_t *summarizeCheck(const Progress *progress) {
  size_t count = 0;
  json_t **sorted = (json_t **)checkMemory(
      calloc(json_object_size(progress->findings) + 1, sizeof(json_t *)));
  for (void *next = json_object_iter(progress->findings); next;
       next = json_object_iter_next(progress->findings, next))
    sorted[count++] = json_object_iter_value(next);
  qsort((void *)sorted, count, sizeof(json_t *), compareFindings);
  json_t *findings = json_array();
  json_int_t numErrors = 0;
  for (size_t i = 0; i < count; ++i) {
    json_array_append(findings, sorted[i]);
    numErrors += hasText(sorted[i], "severity", "error");
  }
  free((void *)sorted);
  return checkMemory(
      json_pack("{so sO sO s{sI sI sI sI}}", "findings", findings, "targets",
                progress->targets, "notChecked", progress->notChecked, "counts",
                "procedures", (json_int_t)progress->numProcedures, "variables",
                (json_int_t)progress->numVariables, "errors", numErrors,
                "warnings", (json_int_t)count - numErrors));
}

json_t *checkBindings(const Request *request) {
  Progress progress = {json_object(), json_array(), json_array(), 0, 0};
  bool isChecked =
      request->triples.count || checkTarget(request, NULL, &progress);
  for (size_t i = 0; isChecked && i < request->triples.count; ++i)
    isChecked = checkTarget(request, request->triples.items[i], &progress);
  json_t *check = isChecked ? summarizeCheck(&progress) : NULL;
  json_decref(progress.findings);
  json_decref(progress.targets);
  json_decref(progress.notChecked);
  return check;
}
