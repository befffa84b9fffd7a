// firabi-opt: runs the pass on a file.
#include "Diagnostics.h"
#include "FIROperations.h"
#include "Modules.h"
#include "firabi/Rewrite.h"

#include "firabi/Target.h"
#include "mlir-c/BuiltinAttributes.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

const char toolName[] = "firabi-opt";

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
    "  --no-character-conversion  leave strings and character procedures "
    "alone\n"
    "  --no-complex-conversion    leave complex values alone\n"
    "  --no-struct-conversion     leave records alone\n"
    "  --prepare[=LEVEL]          first run flang's passes that create calls "
    "or\n"
    "                             change signatures, as at -OLEVEL (default "
    "0)\n"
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
  const char *input, *output;
  int prepare, optimizing, standIn, bytecode, locations, split;
} Options;

typedef struct Output {
  const Options *options;
  MlirModule *modules;
  size_t count;
} Output;

/// flang's conversion to LLVM aborts on a triple it has no ABI code for, though
/// all it still asks of one is the width of a pointer.
static void nameStandIn(MlirModule module) {
  static const char *const unknownToFlang[] = {
      "arm", "riscv32", "s390x", "mips", "wasm", "lanai", "arc", "sparc-"};
  MlirOperation op = mlirModuleGetOperation(module);
  MlirStringRef name = mlirStringRefCreateFromCString("llvm.target_triple");
  MlirStringRef own = mlirStringAttrGetValue(
      mlirOperationGetDiscardableAttributeByName(op, name));
  char *triple = format("%.*s", (int)own.length, own.data);
  FirabiTarget *target =
      checkMemory(firabiTargetCreate(triple, NULL, NULL, NULL));
  const char *canonical = firabiTargetGetTriple(target);
  const char *standIn = firabiTargetGetPointerSize(target) == 8
                            ? "x86_64-unknown-linux-gnu"
                            : "i386-unknown-linux-gnu";
  for (size_t i = 0; i < sizeof unknownToFlang / sizeof *unknownToFlang; ++i)
    if (startsWith(canonical, unknownToFlang[i]) &&
        !startsWith(canonical, "arm64"))
      mlirOperationSetDiscardableAttributeByName(
          op, name,
          mlirStringAttrGet(getContext(),
                            mlirStringRefCreateFromCString(standIn)));
  firabiTargetDestroy(target);
  free(triple);
}

static bool parsePart(Output *output, Text text) {
  const char *input = output->options->input;
  MlirModule module = parseModule(text, strcmp(input, "-") ? input : "<stdin>");
  if (!module.ptr)
    return false;
  output->modules = checkMemory(
      realloc(output->modules, (output->count + 1) * sizeof module));
  output->modules[output->count++] = module;
  return true;
}

/// Each part is parsed behind as many newlines as came before it, so that
/// diagnostics give lines of the whole file.
static bool parseParts(Output *output, Text text) {
  bool parsed = true;
  size_t linesBefore = 0;
  for (char *part = text.data; part;) {
    char *marker = strstr(part, "// -----");
    char *end = marker ? marker : text.data + text.length;
    char *rest = marker ? marker + strcspn(marker, "\n") : NULL;
    *end = '\0';
    char *start = memset(part - linesBefore, '\n', linesBefore);
    parsed &= parsePart(output, (Text){start, (size_t)(end - start)});
    for (; part < end; ++part)
      linesBefore += *part == '\n';
    part = rest;
  }
  return parsed;
}

static bool lower(MlirModule module, const Options *options) {
  if ((options->prepare && !prepareModule(module, options->optimizing)) ||
      mlirLogicalResultIsFailure(
          firabiRewriteModule(module, &options->rewrite)))
    return false;
  if (options->standIn)
    nameStandIn(module);
  return true;
}

static void writeModules(FILE *file, void *userData) {
  const Output *output = userData;
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  // The input was verified, and whoever reads the output verifies that.
  mlirOpPrintingFlagsAssumeVerified(flags);
  mlirOpPrintingFlagsEnableDebugInfo(flags, output->options->locations, false);
  for (size_t i = 0; i < output->count; ++i) {
    MlirOperation op = mlirModuleGetOperation(output->modules[i]);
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
  static Output output; // Like the context, it is left for the exit to free.
  output.options = options;
  Text text;
  if (!readFile(options->input, &text))
    return false;
  bool succeeded = options->split && !isBytecode(text)
                       ? parseParts(&output, text)
                       : parsePart(&output, text);
  free(text.data);
  for (size_t i = 0; i < output.count; ++i)
    succeeded &= lower(output.modules[i], options);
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

int main(int argc, char **argv) {
  static Options options = {.input = "-", .output = "-"};
  int status = parseOptions(argc, argv, &options);
  return status == CONTINUE ? !process(&options) : status;
}
