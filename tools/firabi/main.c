// firabi: says where the bytes of a call go, and checks bindings.
#include "CheckReport.h"
#include "Explain.h"
#include "Files.h"
#include "Headers.h"
#include "Installation.h"
#include "Messages.h"
#include "Options.h"
#include "Process.h"
#include "ReadFIR.h"
#include "Report.h"
#include "Runtimes.h"
#include "Source.h"
#include "Table.h"
#include "Tool.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char toolName[] = "firabi";

enum { JSON_VERSION = 1 };

static int listTargets(Task *task) {
  const char *triple = NULL;
  for (size_t i = 0; (triple = firabiGetKnownTriple(i)); ++i) {
    FirabiTarget *target =
        checkIn(task, firabiTargetCreate(triple, NULL, NULL, NULL));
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

static void printJSON(Task *task, const json_t *document) {
  json_t *versioned = checkIn(task, json_pack("{si}", "version", JSON_VERSION));
  json_object_update(versioned, (json_t *)document);
  json_dumpf(versioned, stdout, JSON_INDENT(2));
  putchar('\n');
  json_decref(versioned);
}

static bool checkTriples(const Request *request) {
  const Words *triples = &request->triples;
  for (size_t i = 0; i < triples->count; ++i) {
    FirabiError error;
    FirabiTarget *target =
        firabiTargetCreate(triples->items[i], NULL, NULL, &error);
    if (!target)
      return failIn(request->task, "%s", error.message);
    firabiTargetDestroy(target);
  }
  return true;
}

static int explain(const Request *request) {
  if (request->triples.count > 1 || request->choices.count > 1)
    return failUsage("explain takes one %s; compare takes several",
                     request->triples.count > 1 ? "target" : "convention");
  if (request->format == FORMAT_MARKDOWN)
    return failUsage("explain's formats are text, json and llvm");
  const char *triple =
      request->triples.count ? request->triples.items[0] : NULL;
  json_t *report = checkTriples(request)
                       ? explainInput(request->task, &request->report, triple)
                       : NULL;
  if (!report)
    return EXIT_FAILURE;
  if (request->format == FORMAT_JSON)
    printJSON(request->task, report);
  else if (request->format == FORMAT_TEXT)
    printExplanation(request->task, report);
  else
    FOR_EACH(function, report, "functions") {
      if (!isRefused(function))
        puts(textOf(function, "declaration"));
    }
  bool isWhole = !countRefusals(report);
  json_decref(report);
  return !finishOutput() || !isWhole;
}

static int compare(const Request *request) {
  if (request->triples.count < 2 && request->choices.count < 2)
    return failUsage("compare needs --all, or --target at least twice, or "
                     "-fconvention at least twice");
  const char *own = NULL;
  const Words *triples =
      request->triples.count ? &request->triples : &(Words){&own, 1};
  if (request->format == FORMAT_LLVM)
    return failUsage("compare's formats are text, json and markdown");
  json_t *comparison =
      checkTriples(request)
          ? compareTargets(request->task, &request->report, triples,
                           request->choices.items, request->choices.count)
          : NULL;
  if (!comparison)
    return EXIT_FAILURE;
  if (request->format == FORMAT_JSON)
    printJSON(request->task, comparison);
  else
    printComparison(request->task, comparison, request->format);
  json_decref(comparison);
  return !finishOutput();
}

static int check(const Request *request) {
  CheckJob job = {&request->compilers, request->sources, request->headers,
                  request->triples};
  CheckResult result;
  if (!checkTriples(request) || !checkBindings(request->task, &job, &result))
    return EXIT_FAILURE;
  json_t *report = describeCheck(request->task, &result);
  if (request->format == FORMAT_JSON)
    printJSON(request->task, report);
  else
    printCheck(report);
  json_decref(report);
  return !finishOutput() || result.numErrors ||
         !(result.targets.count ||
           failIn(request->task, "no target could be checked"));
}

typedef struct Work {
  int (*command)(const Request *request);
  Request *request;
} Work;

static int runInFolder(const char *folder, void *userData) {
  const Work *work = userData;
  work->request->compilers.folder = folder;
  return work->command(work->request);
}

/// flang writes module files, and ends the process at what it cannot compile.
static int runOnSource(Work work) {
  Request *request = work.request;
  request->compilers.flang = findFlang(request->task);
  request->compilers.includeFolder = includeFolder(request->task);
  return request->compilers.flang
             ? runWithFolder(request->task, runInFolder, &work)
             : EXIT_FAILURE;
}

static int dispatchCheck(Request *request, const Words *words) {
  if (!request->headers.count || words->count < 2)
    return failUsage("check needs --header, and a Fortran source file");
  if (request->format != FORMAT_TEXT && request->format != FORMAT_JSON)
    return failUsage("check's formats are text and json");
  if (request->report.function || request->report.signature.flags ||
      request->report.signature.convention)
    return failUsage("check takes no --function, --cc, --regparm or --named");
  for (size_t i = 1; i < words->count; ++i) {
    if (!isFortranSource(words->items[i]))
      return failUsage("'%s' is not Fortran source; a header needs --header",
                       words->items[i]);
    if (access(words->items[i], R_OK))
      return !readFile(request->task, words->items[i], &(Text){0});
    addWord(request->task, &request->sources, words->items[i]);
  }
  return runOnSource((Work){check, request});
}

static int dispatch(Request *request, const Words *words) {
  enum { EXPLAIN, COMPARE, CHECK, TARGETS };
  static const char *const commands[] = {"explain", "compare", "check",
                                         "targets", NULL};
  if (!words->count)
    return failUsage("a command is needed: explain, compare, check or targets");
  int command = indexOf(words->items[0], commands);
  if (command < 0)
    return failUsage("unknown command '%s'", words->items[0]);

  if (command == TARGETS)
    return words->count == 1 ? listTargets(request->task)
                             : failUsage("targets takes no input");
  catchStackOverflow();
  request->compilers.context = createContext(request->task);
  if (command == CHECK)
    return dispatchCheck(request, words);
  if (request->headers.count)
    return failUsage("--header is for check; give %s the header as its input",
                     words->items[0]);
  if (words->count == 1)
    return failUsage("%s needs an input: a file, - or a function type",
                     words->items[0]);
  if (words->count > 2)
    return failUsage("more than one input (a function type needs quotes)");
  request->report.input = words->items[1];
  if (isCHeader(request->report.input) &&
      (request->report.signature.flags || request->report.signature.convention))
    return failUsage(
        "a header says itself what --cc, --regparm and --named would");
  request->report.compilers = &request->compilers;
  request->report.isComparison = command == COMPARE;
  request->report.wantsDeclarationsOnly = request->format == FORMAT_LLVM;
  Work work = {command == EXPLAIN ? explain : compare, request};
  return isFortranSource(request->report.input) ||
                 isCHeader(request->report.input)
             ? runOnSource(work)
             : work.command(request);
}

int main(int argc, char **argv) {
  // Neither is destroyed: exiting is quicker.
  static Task task = {.client = &toolClient};
  static Request request = {.task = &task};
  Words words = {0};
  int status = parseOptions(argc, argv, &request, &words);
  return status == CONTINUE ? dispatch(&request, &words) : status;
}
