// firabi: says where the bytes of a call go, checks bindings and writes
// headers.
#include "Explain.h"
#include "Installation.h"
#include "Languages.h"
#include "Options.h"
#include "Process.h"
#include "Projects.h"
#include "ReadFIR.h"
#include "Report.h"
#include "Runtimes.h"
#include "Table.h"
#include "Text.h"
#include "Tool.h"

#include <stdlib.h>
#include <string.h>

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
  if (request->format >= FORMAT_MARKDOWN)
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
  if (request->format == FORMAT_LLVM || request->format == FORMAT_SARIF)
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

static int dispatchOnProject(Request *request, const Words *words,
                             bool isCheck) {
  for (size_t i = 1; i < words->count; ++i) {
    Language language = languageOf(words->items[i]);
    if (!language || (!isCheck && language >= LANGUAGE_C_HEADER))
      return failUsage("'%s' is not Fortran source%s", words->items[i],
                       isCheck ? "; a header needs --header" : "");
    addWord(request->task,
            language < LANGUAGE_C_HEADER ? &request->sources
                                         : &request->headers,
            words->items[i]);
  }
  if (!request->build &&
      (!request->sources.count || (isCheck && !request->headers.count)))
    return failUsage(
        isCheck ? "check needs --header, and a Fortran source file; or -p"
                : "header needs a Fortran source file, or -p");
  if (request->format != FORMAT_TEXT &&
      (!isCheck ||
       (request->format != FORMAT_JSON && request->format != FORMAT_SARIF)))
    return failUsage(isCheck ? "check's formats are text, json and sarif"
                             : "header takes no --format");
  if (request->report.function || request->report.signature.flags ||
      request->report.signature.convention)
    return failUsage("%s takes no --function, --cc, --regparm or --named",
                     *words->items);
  return checkTriples(request)
             ? runOnSource((Work){isCheck ? runCheck : runHeader, request})
             : EXIT_FAILURE;
}

static int dispatch(Request *request, const Words *words) {
  enum { EXPLAIN, COMPARE, CHECK, HEADER, TARGETS };
  static const char *const commands[] = {"explain", "compare", "check",
                                         "header",  "targets", NULL};
  if (!words->count)
    return failUsage(
        "a command is needed: explain, compare, check, header or targets");
  int command = indexOf(words->items[0], commands);
  if (command < 0)
    return failUsage("unknown command '%s'", words->items[0]);

  if (command == TARGETS)
    return words->count == 1 ? listTargets(request->task)
                             : failUsage("targets takes no input");
  catchStackOverflow();
  request->compilers.context = createContext(request->task);
  if (command != CHECK && request->headers.count)
    return failUsage("--header is for check%s",
                     command == HEADER ? "; -o names the output"
                                       : "; give the header as the input");
  if (command != CHECK &&
      (request->baseline || request->newBaseline || request->controls.count))
    return failUsage("baselines and -W are for check");
  if (command != HEADER && request->output)
    return failUsage("-o is for header; %s writes to standard output",
                     *words->items);
  if (command >= CHECK)
    return dispatchOnProject(request, words, command == CHECK);
  if (request->build)
    return failUsage("-p is for check and header");
  if (words->count == 1)
    return failUsage("%s needs an input: a file, - or a function type",
                     words->items[0]);
  if (words->count > 2)
    return failUsage("more than one input (a function type needs quotes)");
  request->report.input = words->items[1];
  Language language = languageOf(request->report.input);
  if (language == LANGUAGE_C_HEADER &&
      (request->report.signature.flags || request->report.signature.convention))
    return failUsage(
        "a header says itself what --cc, --regparm and --named would");
  request->report.compilers = &request->compilers;
  request->report.isComparison = command == COMPARE;
  request->report.wantsDeclarationsOnly = request->format == FORMAT_LLVM;
  Work work = {command == EXPLAIN ? explain : compare, request};
  return language == LANGUAGE_FORTRAN || language == LANGUAGE_C_HEADER
             ? runOnSource(work)
             : work.command(request);
}

int firabiMain(int argc, char **argv) {
  // Neither is destroyed: exiting is quicker.
  static Task task = {.client = &toolClient};
  static Request request = {.task = &task};
  Words words = {0};
  int status = parseOptions(argc, argv, &request, &words);
  return status == CONTINUE ? dispatch(&request, &words) : status;
}
