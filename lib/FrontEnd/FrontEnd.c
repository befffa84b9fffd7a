#include "FrontEnd.h"

#include "Job.h"
#include "Locations.h"

#include "llvm-c/Target.h"

#include <stdlib.h>

/// A release of flang that no longer calls a hook would undo its repairs.
static bool checkSteps(const Repairer *repairer) {
  static const char *const steps[] = {
      "set up its semantics",       "read an intrinsic module",
      "computed offsets",           "lowered the program",
      "listed its symbols",         "ended its optimisations",
      "ran its TargetRewrite pass", "converted FIR to LLVM's dialect",
      "translated that to LLVM IR", "wrote its module files",
      "began its optimisations"};
  unsigned missed = repairer->hooks.stepsDue & ~repairer->hooks.stepsTaken;
  return !missed ||
         failIn(
             repairer->task,
             "flang never %s where firabi expects that, so the result cannot "
             "be trusted",
             steps[__builtin_ctz(missed)]);
}

const char *tripleForReading(const FirabiTarget *target) {
  const char *other = target->spec.toolchain.readsAs;
  return other ? other : firabiTargetGetTriple(target);
}

bool readWithRepairs(Task *task, const Words *job, const FirabiTarget *target,
                     FlangReading reading) {
  FirabiTarget *host =
      target ? NULL : firabiTargetCreate(FIRABI_HOST_TRIPLE, NULL, NULL, NULL);
  Repairer repairer;
  openRepairer(&repairer, task, target ? target : host);
  repairer.marksInterfaces = repairer.isQuiet = true;
  if (repairer.target)
    repairFrontEnd(&repairer);
  bool isRead = flangReadSource(commandOf(job), &repairer.hooks, reading) &&
                checkSteps(&repairer);
  closeRepairer(&repairer);
  firabiTargetDestroy(host);
  return isRead;
}

typedef struct Compilation {
  /// It comes first, as the hooks' user data. Its target is NULL if that is
  /// unknown, which the pass will report.
  Repairer repairer;
  const FirabiRewriteOptions *options;
} Compilation;

static MlirLogicalResult ignore(MlirDiagnostic diagnostic, void *unused) {
  (void)diagnostic, (void)unused;
  return mlirLogicalResultSuccess();
}

/// flang goes on to translate what is left, and would complain of all of it.
static bool silenceUnless(bool succeeded, MlirModule module) {
  if (!succeeded)
    mlirContextAttachDiagnosticHandler(mlirModuleGetContext(module), ignore,
                                       NULL, NULL);
  return succeeded;
}

static bool begin(MlirModule module, void *userData) {
  Repairer *repairer = userData;
  return silenceUnless(!repairer->target ||
                           repairModule(repairer, STAGE_LOWERED, module),
                       module);
}

static bool prepare(MlirModule module, void *userData) {
  Repairer *repairer = userData;
  firabiMarkBindCCalls(module);
  return silenceUnless(!repairer->target ||
                           repairModule(repairer, STAGE_OPTIMIZED, module),
                       module);
}

static bool rewrite(MlirModule module, void *userData) {
  Compilation *compilation = userData;
  Repairer *repairer = &compilation->repairer;
  MlirContext context = mlirModuleGetContext(module);
  MlirDiagnosticHandlerID teller = mlirContextAttachDiagnosticHandler(
      context, tellDiagnostic, repairer->task, NULL);
  bool rewritten = (!repairer->target ||
                    (repairModule(repairer, STAGE_UNBOXED, module) &&
                     repairModule(repairer, STAGE_COMPILING, module))) &&
                   mlirLogicalResultIsSuccess(
                       firabiRewriteModule(module, compilation->options));
  mlirContextDetachDiagnosticHandler(context, teller);
  return silenceUnless(rewritten, module);
}

/// A string's length is an index. The pass has refused any unknown triple.
static unsigned bitsOfLength(const char *triple) {
  FirabiTarget *target = firabiTargetCreate(triple, NULL, NULL, NULL);
  unsigned size = target ? firabiTargetGetPointerSize(target) : 8;
  firabiTargetDestroy(target);
  return 8 * size;
}

bool compileWithRepairs(Task *task, const Words *job,
                        const FirabiRewriteOptions *options, Choice choice) {
  const char *triple = *options->triple ? options->triple : FIRABI_HOST_TRIPLE;
  FirabiTarget *target = firabiTargetCreate(triple, options->abi, NULL, NULL);
  // An ABI may need features that only the pass sees.
  if (!target)
    target = firabiTargetCreate(triple, NULL, NULL, NULL);
  Compilation compilation = {.options = options};
  Repairer *repairer = &compilation.repairer;
  openRepairer(repairer, task, target);
  repairer->choice = choice;
  repairer->marksInterfaces = isForeign(choice);
  repairer->isQuiet = findOption(job, "-w");
  // Code for an offloading device shares the host's types and module files.
  if (target && !findOption(job, "-fopenmp-is-target-device"))
    repairFrontEnd(repairer);
  repairer->hooks.begin = begin;
  repairer->hooks.prepare = prepare;
  repairer->hooks.rewrite = rewrite;
  repairer->hooks.bitsOfLength = bitsOfLength;
  repairer->hooks.verifiesEachPass = getenv("FIRABI_VERIFY_EACH");
  repairer->hooks.leastForThreads = 8;
  LLVMInitializeAllAsmParsers(); // For the stubs of closures.
  bool isCompiled =
      flangRunJob(commandOf(job), &repairer->hooks) && checkSteps(repairer);
  closeRepairer(repairer);
  firabiTargetDestroy(target);
  return isCompiled;
}
