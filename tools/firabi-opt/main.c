// firabi-opt: runs the pass on a file.
#include "FIROperations.h"
#include "Prepare.h"
#include "ReadFIR.h"
#include "Tool.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: firabi-opt [OPTION]... [FILE|-]\n"
    "Lower the signatures and calls in FIR to a target's ABI.\n"
    "\n"
    "FILE is FIR in custom or generic syntax, or MLIR bytecode; the default "
    "is\n"
    "standard input. This stands in for 'fir-opt --target-rewrite'.\n"
    "\n"
    "Options:\n"
    "  -o OUT                     write to OUT, not to standard output\n"
    "  --target=TRIPLE            default: the module's, else the host's\n"
    "  --target-cpu=CPU           the processor, such as haswell\n"
    "  --tune-cpu=CPU             the processor to tune for\n"
    "  --target-features=LIST     such as +avx,-sse4a\n"
    "  --target-abi=NAME          such as lp64f; see 'firabi targets'\n"
    "  -fconvention=NAME          first make external procedures follow "
    "gfortran\n"
    "                             or f2c; also -f[no-]f2c, "
    "-f[no-]second-underscore\n"
    "  --no-character-conversion  leave strings and character procedures "
    "alone\n"
    "  --no-complex-conversion    leave complex values alone\n"
    "  --no-struct-conversion     leave records alone\n"
    "  --prepare[=LEVEL]          first run flang's passes that create calls "
    "or\n"
    "                             change signatures, as at -OLEVEL (default "
    "0),\n"
    "                             and repair what flang took from its host\n"
    "  --stand-in                 if flang's later passes do not know the "
    "target,\n"
    "                             name one in the output that they do know\n"
    "  --emit-bytecode            write MLIR bytecode\n"
    "  --mlir-print-debuginfo     keep source locations in text output\n"
    "  --split-input-file         lower each part between '// -----' lines "
    "alone\n"
    "  --help                     print this help\n"
    "  --version                  print the version\n"
    "\n"
    "Exit status:\n"
    "  0 on success, 1 for bad input or a failure, 2 for wrong usage.\n";

typedef struct Options {
  FirabiRewriteOptions rewrite;
  Choice choice;
  const char *input, *output;
  int prepare, optimizing, standIn, bytecode, locations, split;
} Options;

static Task task = {.client = &toolClient};

typedef struct Output {
  const Options *options;
  Modules modules;
} Output;

static void printToFile(MlirStringRef text, void *file) {
  fwrite_unlocked(text.data, 1, text.length, file);
}

static bool lower(MlirModule module, const Options *options) {
  if ((isForeign(options->choice) &&
       !repairStages(&task, module, &options->rewrite, options->choice,
                     STAGE_LOWERED, STAGE_LOWERED)) ||
      (options->prepare &&
       !(prepareModule(module, options->optimizing) &&
         repairStages(&task, module, &options->rewrite, options->choice,
                      STAGE_OPTIMIZED, STAGE_UNBOXED))) ||
      mlirLogicalResultIsFailure(
          firabiRewriteModule(module, &options->rewrite)))
    return false;
  if (options->standIn)
    nameStandIn(&task, module);
  return true;
}

static void writeModules(FILE *file, void *userData) {
  const Output *output = userData;
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  // The input was verified, and whoever reads the output verifies that.
  mlirOpPrintingFlagsAssumeVerified(flags);
  mlirOpPrintingFlagsEnableDebugInfo(flags, output->options->locations, false);
  for (size_t i = 0; i < output->modules.count; ++i) {
    MlirOperation op = mlirModuleGetOperation(output->modules.items[i]);
    if (i)
      fputs("\n// -----\n", file);
    if (output->options->bytecode)
      mlirOperationWriteBytecode(op, printToFile, file);
    else
      firOperationPrint(op, flags, printToFile, file);
  }
  mlirOpPrintingFlagsDestroy(flags);
}

static bool process(const Options *options) {
  static MlirContext context; // It is never destroyed: exiting is quicker.
  Output output = {.options = options};
  Text text;
  if (!readFile(&task, options->input, &text))
    return false;
  catchStackOverflow();
  context = createContext(&task);
  const char *name = strcmp(options->input, "-") ? options->input : "<stdin>";
  bool succeeded = false;
  if (options->split && !isBytecode(text)) {
    succeeded = parseParts(&task, context, text, name, &output.modules);
  } else {
    MlirModule module = parseModule(&task, context, text, name);
    if ((succeeded = module.ptr))
      APPEND(&task, &output.modules, module);
  }
  free(text.data);
  for (size_t i = 0; i < output.modules.count; ++i)
    succeeded &= lower(output.modules.items[i], options);
  return succeeded && writeFile(options->output, writeModules, &output);
}

enum { CONTINUE = -1 };

/// Returns CONTINUE, or the exit status.
static int parseOptions(int argc, char **argv, Options *options) {
  const struct option known[] = {
      {"o", required_argument, NULL, 'o'},
      {"target", required_argument, NULL, 't'},
      {"target-cpu", required_argument, NULL, 'c'},
      {"tune-cpu", required_argument, NULL, 'u'},
      {"target-features", required_argument, NULL, 'f'},
      {"target-abi", required_argument, NULL, 'a'},
      {"no-character-conversion", no_argument, NULL,
       FIRABI_REWRITE_KEEP_CHARACTERS},
      {"no-complex-conversion", no_argument, NULL, FIRABI_REWRITE_KEEP_COMPLEX},
      {"no-struct-conversion", no_argument, NULL, FIRABI_REWRITE_KEEP_RECORDS},
      {"prepare", optional_argument, NULL, 'p'},
      {"stand-in", no_argument, &options->standIn, true},
      {"emit-bytecode", no_argument, &options->bytecode, true},
      {"mlir-print-debuginfo", no_argument, &options->locations, true},
      {"split-input-file", no_argument, &options->split, true},
      {"help", no_argument, NULL, 'h'},
      {"version", no_argument, NULL, 'V'},
      {0}};
  for (int option = 0;
       (option = getopt_long_only(argc, argv, ":o:h", known, NULL)) != -1;) {
    switch (option) {
    case 'o':
      options->output = optarg;
      break;
    case 't':
      options->rewrite.triple = optarg;
      break;
    case 'c':
      options->rewrite.cpu = optarg;
      break;
    case 'u':
      options->rewrite.tuneCPU = optarg;
      break;
    case 'f':
      options->rewrite.features = optarg;
      break;
    case 'a':
      options->rewrite.abi = optarg;
      break;
    case 'p':
      if (optarg && (strlen(optarg) != 1 || !strchr("0123", *optarg)))
        return failUsage("the level of --prepare is 0 to 3, not '%s'", optarg);
      options->prepare = true;
      options->optimizing = optarg && *optarg != '0';
      break;
    case 'h':
      fputs(help, stdout);
      return !finishOutput();
    case 'V':
      printf("%s %s\n", toolName, firabiGetVersion());
      return !finishOutput();
    case '?':
    case ':':
      return failOption(option, argv[optind - 1]);
    default:
      options->rewrite.flags |= (unsigned)option;
    }
  }
  if (argc - optind > 1)
    return failUsage("more than one input file");
  if (options->split && options->bytecode)
    return failUsage("bytecode cannot hold the parts of a split file");
  if (optind < argc)
    options->input = argv[optind];
  return CONTINUE;
}

int optMain(int argc, char **argv) {
  static Options options = {.input = "-", .output = "-"};
  Words others = {0};
  addWord(&task, &others, argv[0]);
  for (int i = 1; i < argc; ++i)
    if (!isConventionOption(argv[i]))
      addWord(&task, &others, argv[i]);
  if (!readChoice(&task, &(Words){(const char **)argv, (size_t)argc}, NULL,
                  &options.choice))
    return EXIT_USAGE;
  int status = parseOptions((int)others.count, (char **)others.items, &options);
  return status == CONTINUE ? !process(&options) : status;
}
