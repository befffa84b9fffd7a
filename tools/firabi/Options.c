#include "Options.h"

#include "Tool.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "Usage: firabi explain [--target=TRIPLE] [OPTION]... INPUT\n"
    "  or:  firabi compare (--target=TRIPLE... | --all) [OPTION]... INPUT\n"
    "  or:  firabi check [-p BUILD] [--header=HEADER]... [OPTION]... "
    "[SOURCE]...\n"
    "  or:  firabi header [-p BUILD] [-o FILE] [OPTION]... [SOURCE]...\n"
    "  or:  firabi targets\n"
    "Show where every byte of a call goes, and check Fortran bindings against "
    "C.\n"
    "\n"
    "explain gives each argument's LLVM types, registers and stack slots, and "
    "why.\n"
    "compare shows how targets differ. check compares Fortran's procedures,\n"
    "variables, types and constants with C's declarations. header writes "
    "those\n"
    "declarations. targets lists the triples and their ABIs.\n"
    "\n"
    "INPUT is a Fortran source file, a C header, a FIR file, - for FIR on "
    "standard\n"
    "input, or a function type in FIR's syntax, which is taken to be BIND(C).\n"
    "SOURCE is a Fortran source or include file; several may come in any "
    "order.\n"
    "For check it may also be a C header or a C or C++ source file.\n"
    "\n"
    "Options:\n"
    "  --target=TRIPLE         default: the FIR module's, else the host's\n"
    "  --all                   every target (compare, check, header)\n"
    "  --header=HEADER         a C header's path, or its name in #include <>\n"
    "  -p BUILD                take the files and options of "
    "compile_commands.json\n"
    "  -o FILE                 where header writes; default: standard output\n"
    "  -Wno-CODE[:NAMES]       turn a kind of finding off; -WCODE turns it on\n"
    "  -Werror[=CODE[:NAMES]]  make errors of warnings; -Wno-error= is the "
    "reverse\n"
    "  --baseline=FILE         leave out the findings that this file has\n"
    "  --write-baseline=FILE   write all findings to such a file\n"
    "  --sysroot=DIR           where the target's system headers are\n"
    "  --function=NAME         only this procedure, by its Fortran or C name\n"
    "  --format=FORMAT         text, json, llvm (explain), markdown (compare) "
    "or\n"
    "                          sarif (check)\n"
    "  --target-abi=NAME       such as lp64f\n"
    "  --target-cpu=CPU        such as haswell\n"
    "  --target-features=LIST  such as +avx\n"
    "  --cc=NAME               c, stdcall, fastcall, vectorcall, regcall, "
    "kernel,\n"
    "                          thiscall, ms_abi or sysv_abi\n"
    "  --regparm=N             N registers for arguments (32-bit x86, Lanai)\n"
    "  --named=N               a variadic C function with N named arguments\n"
    "  -fconvention=NAME       flang, gfortran, gfortran-f2c or f2c; compare "
    "takes\n"
    "                          several. Also -f[no-]f2c, "
    "-f[no-]second-underscore\n"
    "  -I DIR                  where to look for modules, included files and "
    "headers\n"
    "  -J DIR                  where to look for modules; none are written "
    "there\n"
    "  -D NAME[=VALUE]         define a macro, for Fortran and for C\n"
    "  -U NAME                 undefine one\n"
    "  -cpp, -nocpp, -fOPTION  as for flang\n"
    "  -std=, -isystem, -m...  and others, such as pkg-config prints: as for "
    "clang\n"
    "  --help                  print this help\n"
    "  --version               print the version\n"
    "\n"
    "Examples:\n"
    "  firabi explain --target=aarch64-linux-gnu --function=move shapes.f90\n"
    "  firabi compare --all '(!fir.type<t{x:f32,y:f32,n:i32}>, complex<f64>) "
    "-> f32'\n"
    "  firabi check --all --header=api.h api.f90\n"
    "  firabi check -p build --baseline=known.json -Werror\n"
    "  firabi header solver.f -o solver.h\n"
    "\n"
    "Environment:\n"
    "  NO_COLOR      turns colour off\n"
    "  FIRABI_FLANG  the flang 22 whose intrinsic modules to use\n"
    "\n"
    "Exit status:\n"
    "  0 on success, 1 for bad input, a failure, an error that check finds or\n"
    "  something that it could not check, 2 for wrong usage.\n";

int indexOf(const char *word, const char *const *words) {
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
      "c",      "stdcall",  "fastcall", "vectorcall", "regcall",
      "kernel", "thiscall", "ms_abi",   "sysv_abi",   NULL};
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
  static const char *const formats[] = {"text",     "json",  "llvm",
                                        "markdown", "sarif", NULL};
  switch (option) {
  case 't':
    addWord(request->task, &request->triples, optarg);
    addWord(request->task, &request->namedTriples, optarg);
    break;
  case 'A':
    for (size_t i = 0; firabiGetKnownTriple(i); ++i)
      addWord(request->task, &request->triples, firabiGetKnownTriple(i));
    break;
  case 'n':
    request->report.function = optarg;
    break;
  case 'F':
    if (indexOf(optarg, formats) < 0)
      return failUsage("unknown format '%s'", optarg);
    request->format = (Format)indexOf(optarg, formats);
    break;
  case 'a':
    request->compilers.target.abi = optarg;
    break;
  case 'c':
    request->compilers.target.cpu = optarg;
    break;
  case 'f':
    request->compilers.target.features = optarg;
    break;
  case 'H':
    addWord(request->task, &request->headers, optarg);
    break;
  case 'S':
    addWords(request->task, &request->compilers.options.clang, "--sysroot",
             optarg, NULL);
    break;
  case 'p':
    request->build = optarg;
    break;
  case 'o':
    request->output = optarg;
    break;
  case 'b':
    request->baseline = optarg;
    break;
  case 'B':
    request->newBaseline = optarg;
    break;
  case 'W': // It may be a C compiler's, from pkg-config.
    if (!addControl(request->task, optarg, &request->controls))
      tellAt(request->task, SEVERITY_WARNING, (Place){0},
             "'-W%s' names no code of check's, and is ignored", optarg);
    break;
  case 'C':
  case 'r':
  case 'N':
    return parseSignatureOption(option, &request->report.signature);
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

/// A compiler's words have one hyphen, and getopt would take them letter by
/// letter.
static int takeCompilerOption(int count, char **words, Request *request) {
  Options *options = &request->compilers.options;
  size_t taken = startsWith(*words, "--")
                     ? 0
                     : takeOption(request->task, (const char *const *)words,
                                  (size_t)count, NULL, options);
  if (taken || !startsWith(*words, "-f") || !(*words)[2])
    return (int)taken;
  addWord(request->task, &options->flang, *words);
  return 1;
}

static bool readChoices(Request *request) {
  Words *options = &(Words){0};
  addWord(request->task, options, toolName);
  addAllWords(request->task, options, &request->compilers.options.convention);
  Words names = {0};
  for (size_t i = 1; i < options->count; ++i)
    if (startsWith(options->items[i], CONVENTION_OPTION))
      addWord(request->task, &names,
              options->items[i] + strlen(CONVENTION_OPTION));
  for (size_t i = 0; i < names.count || !i; ++i) {
    if (!readChoice(request->task, options, names.count ? names.items[i] : NULL,
                    &request->report.choice))
      return false;
    APPEND(request->task, &request->choices, request->report.choice);
  }
  return true;
}

int parseOptions(int argc, char **argv, Request *request, Words *words) {
  static const struct option known[] = {
      {"target", required_argument, NULL, 't'},
      {"all", no_argument, NULL, 'A'},
      {"header", required_argument, NULL, 'H'},
      {"sysroot", required_argument, NULL, 'S'},
      {"baseline", required_argument, NULL, 'b'},
      {"write-baseline", required_argument, NULL, 'B'},
      {"function", required_argument, NULL, 'n'},
      {"format", required_argument, NULL, 'F'},
      {"target-abi", required_argument, NULL, 'a'},
      {"target-cpu", required_argument, NULL, 'c'},
      {"target-features", required_argument, NULL, 'f'},
      {"cc", required_argument, NULL, 'C'},
      {"regparm", required_argument, NULL, 'r'},
      {"named", required_argument, NULL, 'N'},
      {"help", no_argument, NULL, 'h'},
      {"he", no_argument, NULL, 'h'}, // These were enough before --header came.
      {"h", no_argument, NULL, 'h'},
      {"version", no_argument, NULL, 'V'},
      {0}};
  int status = CONTINUE;
  while (status == CONTINUE && optind < argc) {
    const char *word = argv[optind];
    int taken = takeCompilerOption(argc - optind, argv + optind, request);
    optind += taken;
    if (taken)
      continue;
    int option = getopt_long(argc, argv, "-:hI:D:U:J:p:o:W:", known, NULL);
    if (option == -1)
      break;
    if (option == 1)
      addWord(request->task, words, optarg);
    else
      status = parseOption(option, word, request);
  }
  while (optind < argc)
    addWord(request->task, words, argv[optind++]);
  return status != CONTINUE || readChoices(request) ? status : EXIT_USAGE;
}
