// firabi: says where the bytes of a call go, and checks bindings.
#include "Check.h"
#include "Compare.h"
#include "Explain.h"
#include "Findings.h"
#include "HeaderReport.h"
#include "Headers.h"
#include "Installation.h"
#include "Options.h"
#include "Process.h"
#include "Report.h"
#include "Source.h"
#include "Table.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char toolName[] = "firabi";

enum { JSON_VERSION = 1 };

static int listTargets(void) {
  const char *triple = NULL;
  for (size_t i = 0; (triple = firabiGetKnownTriple(i)); ++i) {
    FirabiTarget *target =
        checkMemory(firabiTargetCreate(triple, NULL, NULL, NULL));
    bool namesDefault = *firabiTargetGetABI(target);
    bool hasChoice = firabiTargetGetKnownABI(target, namesDefault);
    printf("%-*s", hasChoice ? 26 : 0, triple);
    const char *abi = NULL;
    for (size_t j = 0; hasChoice && (abi = firabiTargetGetKnownABI(target, j));
         ++j)
      printf(j              ? ", %s"
             : namesDefault ? "ABIs: %s (default)"
                            : "ABIs: the default, %s",
             abi);
    putchar('\n');
    firabiTargetDestroy(target);
  }
  return !finishOutput();
}

static void printJSON(const json_t *document) {
  json_t *versioned = checkMemory(json_pack("{si}", "version", JSON_VERSION));
  json_object_update(versioned, (json_t *)document);
  json_dumpf(versioned, stdout, JSON_INDENT(2));
  putchar('\n');
  json_decref(versioned);
}

static bool checkTriples(const Arguments *triples) {
  for (size_t i = 0; i < triples->count; ++i) {
    FirabiError error;
    FirabiTarget *target =
        firabiTargetCreate(triples->items[i], NULL, NULL, &error);
    if (!target)
      return fail("%s", error.message);
    firabiTargetDestroy(target);
  }
  return true;
}

/// `input` keeps what need not be read again for the next target.
static json_t *reportOn(const Request *request, const char *triple,
                        Input *input, bool keepGoing) {
  if (isCHeader(request->input))
    return reportHeader(request, triple, keepGoing);
  if (isFortranSource(request->input))
    destroyInput(input);
  return input->module.ptr || loadInput(request, triple, input)
             ? reportTarget(request, triple, input, keepGoing)
             : NULL;
}

static int explain(const Request *request) {
  if (request->triples.count > 1)
    return failUsage("explain takes one target; compare takes several");
  if (request->format == FORMAT_MARKDOWN)
    return failUsage("explain's formats are text, json and llvm");
  const char *triple =
      request->triples.count ? request->triples.items[0] : NULL;
  Input input = {0};
  json_t *report = checkTriples(&request->triples)
                       ? reportOn(request, triple, &input, false)
                       : NULL;
  destroyInput(&input);
  if (!report)
    return EXIT_FAILURE;
  if (request->format == FORMAT_JSON)
    printJSON(report);
  else if (request->format == FORMAT_TEXT)
    printExplanation(report);
  else
    FOR_EACH(function, report, "functions") {
      puts(textOf(function, "declaration"));
    }
  json_decref(report);
  return !finishOutput();
}

static int compare(const Request *request) {
  if (request->triples.count < 2)
    return failUsage("compare needs --all, or --target at least twice");
  if (request->format == FORMAT_LLVM)
    return failUsage("compare's formats are text, json and markdown");
  json_t *reports = checkMemory(json_array());
  Input input = {0};
  bool reported = checkTriples(&request->triples);
  for (size_t i = 0; reported && i < request->triples.count; ++i)
    reported = !json_array_append_new(
        reports, reportOn(request, request->triples.items[i], &input, true));
  destroyInput(&input);
  if (reported) {
    json_t *comparison = compareReports(reports);
    if (!json_array_size(json_object_get(comparison, "functions")))
      reported =
          fail("'%s' has no such function on any target", request->input);
    else if (request->format == FORMAT_JSON)
      printJSON(comparison);
    else
      printComparison(comparison, request->format);
    json_decref(comparison);
  }
  json_decref(reports);
  return !reported || !finishOutput();
}

static int check(const Request *request) {
  json_t *result =
      checkTriples(&request->triples) ? checkBindings(request) : NULL;
  if (!result)
    return EXIT_FAILURE;
  (request->format == FORMAT_JSON ? printJSON : printCheck)(result);
  bool passed = finishOutput() &&
                !numberOf(json_object_get(result, "counts"), "errors") &&
                (json_array_size(json_object_get(result, "targets")) ||
                 fail("no target could be checked"));
  json_decref(result);
  return !passed;
}

typedef struct Task {
  int (*command)(const Request *request);
  Request *request;
} Task;

static int runInFolder(const char *folder, void *userData) {
  const Task *task = userData;
  task->request->folder = folder;
  return task->command(task->request);
}

/// flang writes module files, and ends the process at what it cannot compile.
static int runOnSource(Task task) {
  char *flang = findFlang();
  if (!flang)
    return EXIT_FAILURE;
  task.request->flang = flang;
  addHeaderFolders(flang, &task.request->clangOptions);
  int status = runWithFolder(runInFolder, &task);
  free(flang);
  return status;
}

static int dispatchCheck(Request *request, const Arguments *words) {
  if (!request->headers.count || words->count < 2)
    return failUsage("check needs --header, and a Fortran source file");
  if (request->format != FORMAT_TEXT && request->format != FORMAT_JSON)
    return failUsage("check's formats are text and json");
  if (request->function || request->signature.flags ||
      request->signature.convention)
    return failUsage("check takes no --function, --cc, --regparm or --named");
  for (size_t i = 1; i < words->count; ++i) {
    if (!isFortranSource(words->items[i]))
      return failUsage("'%s' is not Fortran source; a header needs --header",
                       words->items[i]);
    if (access(words->items[i], R_OK))
      return !readFile(words->items[i], &(Text){0});
    addArgument(&request->sources, words->items[i]);
  }
  return runOnSource((Task){check, request});
}

static int dispatch(Request *request, const Arguments *words) {
  enum { EXPLAIN, COMPARE, CHECK, TARGETS };
  static const char *const commands[] = {"explain", "compare", "check",
                                         "targets", NULL};
  if (!words->count)
    return failUsage("a command is needed: explain, compare, check or targets");
  int command = indexOf(words->items[0], commands);
  if (command < 0)
    return failUsage("unknown command '%s'", words->items[0]);
  if (command == CHECK)
    return dispatchCheck(request, words);
  if (command == TARGETS)
    return words->count == 1 ? listTargets()
                             : failUsage("targets takes no input");
  if (request->headers.count)
    return failUsage("--header is for check; give %s the header as its input",
                     words->items[0]);
  if (words->count == 1)
    return failUsage("%s needs an input: a file, - or a function type",
                     words->items[0]);
  if (words->count > 2)
    return failUsage("more than one input (a function type needs quotes)");
  request->input = words->items[1];
  if (isCHeader(request->input) &&
      (request->signature.flags || request->signature.convention))
    return failUsage(
        "a header says itself what --cc, --regparm and --named would");
  Task task = {command == EXPLAIN ? explain : compare, request};
  return isFortranSource(request->input) || isCHeader(request->input)
             ? runOnSource(task)
             : task.command(request);
}

int main(int argc, char **argv) {
  Request request = {0};
  Arguments words = {0};
  int status = parseOptions(argc, argv, &request, &words);
  if (status == CONTINUE)
    status = dispatch(&request, &words);
  Arguments *lists[] = {
      &words,           &request.sources,      &request.headers,
      &request.triples, &request.flangOptions, &request.clangOptions};
  for (size_t i = 0; i < COUNT_OF(lists); ++i)
    destroyArguments(lists[i]);
  return status;
}
