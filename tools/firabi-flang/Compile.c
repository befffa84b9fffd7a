#include "Compile.h"

#include "AssumedSize.h"
#include "Diagnostics.h"
#include "FrontEnd.h"
#include "FrontEndFacts.h"
#include "FrontEndLimits.h"
#include "Thunks.h"
#include "firabi/Rewrite.h"

#include <stdlib.h>
#include <string.h>

typedef struct Job {
  FirabiRewriteOptions options;
  FirabiTarget *target; ///< NULL if it is unknown, which the pass will report.
} Job;

static MlirLogicalResult ignore(MlirDiagnostic diagnostic, void *unused) {
  (void)diagnostic, (void)unused;
  return mlirLogicalResultSuccess();
}

static bool prepare(MlirModule module, void *job) {
  (void)job;
  firabiMarkBindCCalls(module);
  return true;
}

static bool rewrite(MlirModule module, void *userData) {
  const Job *job = userData;
  MlirContext context = mlirModuleGetContext(module);
  MlirDiagnosticHandlerID printer =
      mlirContextAttachDiagnosticHandler(context, printDiagnostic, NULL, NULL);
  if (job->target && firabiTargetGetPointerSize(job->target) == 4)
    replaceAssumedSizeExtents(module);
  bool rewritten =
      (!job->target || (checkFrontEndLimits(module, job->target) &&
                        replaceTrampolines(module, job->target))) &&
      mlirLogicalResultIsSuccess(firabiRewriteModule(module, &job->options));
  mlirContextDetachDiagnosticHandler(context, printer);
  // flang goes on to translate what is left, and would complain of all of it.
  if (!rewritten)
    mlirContextAttachDiagnosticHandler(context, ignore, NULL, NULL);
  return rewritten;
}

/// AIX's vec-extabi and vec-default are for the back end alone.
static bool isABIOption(const char *word) {
  return startsWith(word, "-mabi=") && !startsWith(word, "-mabi=vec-");
}

static const char *abiOf(const Arguments *command) {
  const char *abi = joinedValue(command, "-mabi=");
  return startsWith(abi, "vec-") ? "" : abi;
}

static Arguments copyCommand(FlangCommand command, bool keepsABI) {
  Arguments copy = {0};
  for (size_t i = 0; i < command.count; ++i)
    if (keepsABI || !isABIOption(command.words[i]))
      addArgument(&copy, command.words[i]);
  return copy;
}

Arguments withoutOwnABI(const Arguments *given) {
  const char *triple = joinedValue(given, "--target=");
  triple = *triple ? triple : valueAfter(given, "-target");
  // The job will know whether the processor really lacks AArch64's FPU.
  FirabiTarget *target =
      firabiTargetCreate(triple, abiOf(given), "-fp-armv8", NULL);
  // On RISC-V the driver knows them all, and chooses features by them.
  bool isOwn = target && !startsWith(firabiTargetGetTriple(target), "riscv");
  firabiTargetDestroy(target);
  return copyCommand(commandOf(given), !isOwn);
}

int compile(FlangCommand command, void *given) {
  Arguments words = copyCommand(command, true);
  // To LLVM an architecture alone has no system; to firabi it has its usual
  // one.
  const char *named = valueAfter(&words, "-triple");
  char *triple = format(
      "%s%s", named, *named && !strchr(named, '-') ? "-unknown-unknown" : "");
  Job job = {.options = {.triple = triple,
                         .abi = *abiOf(&words) ? abiOf(&words) : abiOf(given)},
             .target = firabiTargetCreate(triple, NULL, NULL, NULL)};
  // Code for an offloading device shares the host's types and module files.
  FlangTargetFacts facts;
  bool isDevice = findOption(&words, "-fopenmp-is-target-device");
  // The pass records the ABI in the module, so flang must not do so too.
  Arguments rest = copyCommand(command, false);
  int status =
      flangRunFrontEnd(commandOf(&rest),
                       isDevice ? NULL : describeToFrontEnd(job.target, &facts),
                       (FlangPasses){prepare, rewrite, &job});
  destroyArguments(&rest);
  firabiTargetDestroy(job.target);
  free(triple);
  destroyArguments(&words);
  return status;
}
