// firabi: says where the bytes of a call go.
#include "Compare.h"
#include "Explain.h"
#include "Installation.h"
#include "Process.h"
#include "Report.h"
#include "Source.h"
#include "Table.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

const char toolName[] = "firabi";

static const char help[] =
    "Usage: firabi explain [--target=TRIPLE] [OPTION]... INPUT\n"
    "  or:  firabi compare (--target=TRIPLE... | --all) [OPTION]... INPUT\n"
    "  or:  firabi targets\n"
    "Show where every byte of a Fortran call goes.\n"
    "\n"
    "explain gives each argument's LLVM types, registers and stack slots, and "
    "why.\n"
    "compare shows how targets differ. targets lists the triples and their "
    "ABIs.\n"
    "\n"
    "INPUT is a Fortran source file, a FIR file, - for FIR on standard input, "
    "or a\n"
    "function type in FIR's syntax, which is taken to be BIND(C).\n"
    "\n"
    "Options:\n"
    "  --target=TRIPLE         default: the FIR module's, else the host's\n"
    "  --all                   compare every target\n"
    "  --function=NAME         only this procedure, by its Fortran or C name\n"
    "  --format=FORMAT         text, json, llvm (explain) or markdown "
    "(compare)\n"
    "  --target-abi=NAME       such as lp64f\n"
    "  --target-cpu=CPU        such as haswell\n"
    "  --target-features=LIST  such as +avx\n"
    "  --cc=NAME               c, stdcall, fastcall, vectorcall, regcall or "
    "kernel\n"
    "  --regparm=N             N registers for arguments (32-bit x86, Lanai)\n"
    "  --named=N               a variadic C function with N named arguments\n"
    "  -I DIR                  where flang looks for modules and included "
    "files\n"
    "  -D NAME[=VALUE]         a macro for flang's preprocessor\n"
    "  --help                  print this help\n"
    "  --version               print the version\n"
    "\n"
    "Examples:\n"
    "  firabi explain --target=aarch64-linux-gnu --function=move shapes.f90\n"
    "  firabi compare --all '(!fir.type<t{x:f32,y:f32,n:i32}>, complex<f64>) "
    "-> f32'\n"
    "\n"
    "Environment:\n"
    "  NO_COLOR      turns colour off\n"
    "  FIRABI_FLANG  the flang 22 whose intrinsic modules to use\n"
    "\n"
    "Exit status:\n"
    "  0 on success, 1 for bad input or a failure, 2 for wrong usage.\n";

enum { CONTINUE = -1, JSON_VERSION = 1 };

static int indexOf(const char *word, const char *const *words) {
  for (int i = 0; words[i]; ++i)
    if (!strcasecmp(word, words[i]))
      return i;
  return -1;
}

static bool parseCount(const char *text, size_t *count) {
  char *end = NULL;
  long long number = strtoll(text, &end, 10);
  *count = (size_t)number;
  return end != text && !end[strspn(end, " ")] && number >= 0 &&
         number <= FIRABI_MAX_ARGUMENTS;
}

static int parseSignatureOption(int option, FirabiSignature *signature) {
  static const char *const conventions[] = {
      "c", "stdcall", "fastcall", "vectorcall", "regcall", "kernel", NULL};
  size_t count = 0;
  if (option == 'C') {
    int convention = indexOf(optarg, conventions);
    if (convention < 0)
      return failUsage("unknown calling convention '%s'", optarg);
    signature->convention = (FirabiConvention)convention;
  } else if (!parseCount(optarg, &count)) {
    return failUsage("'%s' is not a count, as --%s needs", optarg,
                     option == 'r' ? "regparm" : "named");
  } else if (option == 'r') {
    signature->flags |= FIRABI_SIGNATURE_REGPARM;
    signature->regparm = (unsigned)count;
  } else {
    signature->flags |= FIRABI_SIGNATURE_VARIADIC;
    signature->numNamed = count;
  }
  return CONTINUE;
}

/// Returns CONTINUE, or the exit status.
static int parseOption(int option, const char *word, Request *request) {
  static const char *const formats[] = {"text", "json", "llvm", "markdown",
                                        NULL};
  switch (option) {
  case 't':
    addArgument(&request->triples, optarg);
    break;
  case 'A':
    for (size_t i = 0; firabiGetKnownTriple(i); ++i)
      addArgument(&request->triples, firabiGetKnownTriple(i));
    break;
  case 'n':
    request->function = optarg;
    break;
  case 'F':
    if (indexOf(optarg, formats) < 0)
      return failUsage("unknown format '%s'", optarg);
    request->format = (Format)indexOf(optarg, formats);
    break;
  case 'a':
    request->target.abi = optarg;
    break;
  case 'c':
    request->target.cpu = optarg;
    break;
  case 'f':
    request->target.features = optarg;
    break;
  case 'I':
    addArguments(&request->flangOptions, "-I", optarg, NULL);
    break;
  case 'D':
    addArguments(&request->flangOptions, "-D", optarg, NULL);
    break;
  case 'C':
  case 'r':
  case 'N':
    return parseSignatureOption(option, &request->signature);
  case 'h':
    fputs(help, stdout);
    return !finishOutput();
  case 'V':
    printf("%s %s\n", toolName, firabiGetVersion());
    return !finishOutput();
  default:
    return failOption(option, word);
  }
  return CONTINUE;
}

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

static void printJSON(json_t *document) {
  json_t *versioned = checkMemory(json_pack("{si}", "version", JSON_VERSION));
  json_object_update(versioned, document);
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

static int explain(const Request *request) {
  if (request->triples.count > 1)
    return failUsage("explain takes one target; compare takes several");
  if (request->format == FORMAT_MARKDOWN)
    return failUsage("explain's formats are text, json and llvm");
  const char *triple =
      request->triples.count ? request->triples.items[0] : NULL;
  Input input = {0};
  json_t *report =
      checkTriples(&request->triples) && loadInput(request, triple, &input)
          ? reportTarget(request, triple, &input, false)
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
  for (size_t i = 0; reported && i < request->triples.count; ++i) {
    const char *triple = request->triples.items[i];
    if (!i || isFortranSource(request->input)) {
      destroyInput(&input);
      reported = loadInput(request, triple, &input);
    }
    reported =
        reported && !json_array_append_new(
                        reports, reportTarget(request, triple, &input, true));
  }
  destroyInput(&input);
  if (reported) {
    json_t *comparison = compareReports(reports);
    if (request->format == FORMAT_JSON)
      printJSON(comparison);
    else
      printComparison(comparison, request->format);
    json_decref(comparison);
  }
  json_decref(reports);
  return !reported || !finishOutput();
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
  task.request->flang = flang;
  int status = flang ? runWithFolder(runInFolder, &task) : EXIT_FAILURE;
  free(flang);
  return status;
}

static int dispatch(Request *request, char **words, int count) {
  static const char *const commands[] = {"explain", "compare", "targets", NULL};
  if (!count)
    return failUsage("a command is needed: explain, compare or targets");
  int command = indexOf(words[0], commands);
  if (command < 0)
    return failUsage("unknown command '%s'", words[0]);
  if (command == 2)
    return count == 1 ? listTargets() : failUsage("targets takes no input");
  if (count == 1)
    return failUsage("%s needs an input: a file, - or a function type",
                     words[0]);
  if (count > 2)
    return failUsage("more than one input (a function type needs quotes)");
  request->input = words[1];
  Task task = {command == 0 ? explain : compare, request};
  return isFortranSource(request->input) ? runOnSource(task)
                                         : task.command(request);
}

int main(int argc, char **argv) {
  static const struct option known[] = {
      {"target", required_argument, NULL, 't'},
      {"all", no_argument, NULL, 'A'},
      {"function", required_argument, NULL, 'n'},
      {"format", required_argument, NULL, 'F'},
      {"target-abi", required_argument, NULL, 'a'},
      {"target-cpu", required_argument, NULL, 'c'},
      {"target-features", required_argument, NULL, 'f'},
      {"cc", required_argument, NULL, 'C'},
      {"regparm", required_argument, NULL, 'r'},
      {"named", required_argument, NULL, 'N'},
      {"help", no_argument, NULL, 'h'},
      {"version", no_argument, NULL, 'V'},
      {0}};
  Request request = {0};
  int status = CONTINUE;
  for (int option = 0;
       status == CONTINUE &&
       (option = getopt_long(argc, argv, ":hI:D:", known, NULL)) != -1;)
    status = parseOption(option, argv[optind - 1], &request);
  if (status == CONTINUE)
    status = dispatch(&request, argv + optind, argc - optind);
  destroyArguments(&request.triples);
  destroyArguments(&request.flangOptions);
  return status;
}
