#include "Projects.h"

#include "Baseline.h"
#include "CHeader.h"
#include "CheckReport.h"
#include "Messages.h"
#include "Sarif.h"
#include "Text.h"
#include "Tool.h"

#include <stdlib.h>

static bool describe(const Request *request, Project *project) {
  return describeProject(request->task, &request->compilers.options,
                         &request->sources, &request->headers, request->build,
                         project);
}

static void dump(FILE *file, void *document) {
  json_dumpf(document, file, JSON_INDENT(2));
  fputc('\n', file);
}

static void print(const Request *request, const CheckResult *result,
                  const char *shortfall) {
  Task *task = request->task;
  json_t *report = describeCheck(task, result);
  if (request->format == FORMAT_SARIF) {
    json_t *log = describeAsSarif(task, report, shortfall);
    dump(stdout, log);
    json_decref(log);
  } else if (request->format == FORMAT_JSON) {
    printJSON(task, report);
  } else {
    printCheck(task, report);
  }
  json_decref(report);
}

/// A new baseline applies at once.
static int judge(const Request *request, CheckResult *result,
                 json_t *baseline) {
  Task *task = request->task;
  const char *shortfall = findShortfall(task, result);
  bool isWritten = true;
  dropUnwanted(&request->controls, &result->findings);
  if (request->newBaseline && !shortfall) {
    json_decref(baseline);
    baseline = describeBaseline(task, result);
    isWritten = writeFile(request->newBaseline, dump, baseline);
  }
  if (baseline && isWritten)
    applyBaseline(task, baseline, result);
  json_decref(baseline);
  setSeverities(&request->controls, &result->findings);
  print(request, result, shortfall);
  return !finishOutput() || (shortfall && !failIn(task, "%s", shortfall)) ||
         !isWritten || countErrors(&result->findings);
}

int runCheck(const Request *request) {
  Task *task = request->task;
  Project project;
  if (!describe(request, &project))
    return EXIT_FAILURE;
  if (!project.c.count)
    return !failIn(task, "'%s' compiles no C, so name the headers",
                   request->build);
  json_t *baseline = NULL;
  if (request->baseline && !request->newBaseline &&
      !(baseline = readBaseline(task, request->baseline)))
    return EXIT_FAILURE;
  CheckJob job = {&request->compilers, &project,
                  .triples = request->namedTriples};
  if (request->triples.count > request->namedTriples.count)
    job.spareTriples = request->triples;
  CheckResult result;
  if (checkBindings(task, &job, &result))
    return judge(request, &result, baseline);
  json_decref(baseline);
  return EXIT_FAILURE;
}

static void putText(FILE *file, void *text) { fputs(text, file); }

int runHeader(const Request *request) {
  Project project;
  const char *text = describe(request, &project)
                         ? makeHeader(request->task, &request->compilers,
                                      &project, &request->triples)
                         : NULL;
  return !text || !writeFile(request->output ? request->output : "-", putText,
                             (void *)text);
}
