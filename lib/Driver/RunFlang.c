#include "RunFlang.h"

#include "FrontEnd.h"
#include "Installation.h"
#include "Invocation.h"
#include "Link.h"
#include "WasmLink.h"

#include <stdlib.h>
#include <string.h>

/// AIX's vec-extabi and vec-default are for the back end alone.
static bool isABIOption(const char *word) {
  return startsWith(word, "-mabi=") && !startsWith(word, "-mabi=vec-");
}

static const char *abiOf(const Words *command) {
  const char *abi = joinedValue(command, "-mabi=");
  return startsWith(abi, "vec-") ? "" : abi;
}

static Words without(Task *task, const Words *command,
                     bool (*isLeftOut)(const char *)) {
  Words rest = {0};
  for (size_t i = 0; i < command->count; ++i)
    if (!isLeftOut(command->items[i]))
      addWord(task, &rest, command->items[i]);
  return rest;
}

/// A user who names a processor, or writes the job, has chosen the features.
static void addUsualFeature(Task *task, const Words *given, const char *triple,
                            Words *job) {
  if (*joinedValue(given, "-march=") || findOption(given, "-fc1"))
    return;
  FirabiTarget *target = firabiTargetCreate(triple, NULL, NULL, NULL);
  if (target && target->spec.toolchain.usualFeature)
    addWords(task, job, "-target-feature", target->spec.toolchain.usualFeature,
             NULL);
  firabiTargetDestroy(target);
}

static int compile(FlangCommand command, void *userData) {
  const Invocation *invocation = userData;
  Task *task = invocation->task;
  const Words job = {(const char **)command.words, command.count};
  // To LLVM an architecture alone has no system; to firabi it has its usual
  // one.
  const char *triple = valueAfter(&job, "-triple");
  FirabiRewriteOptions options = {
      .triple = !*triple || strchr(triple, '-')
                    ? triple
                    : formatIn(task, "%s-unknown-unknown", triple),
      .abi = abiOf(*abiOf(&job) ? &job : &invocation->given)};
  // The pass records the ABI in the module, so flang must not do so too.
  Words rest = without(task, &job, isABIOption);
  rest = without(task, &rest, isConventionOption);
  // Otherwise a Cray pointee is assumed to overlap only a TARGET.
  if (!findOption(&rest, "-unsafe-cray-pointers") &&
      !findOption(&invocation->given, "-fno-unsafe-cray-pointers"))
    addWords(task, &rest, "-mmlir", "-unsafe-cray-pointers", NULL);
  addUsualFeature(task, &invocation->given, triple, &rest);
  return !compileWithRepairs(task, &rest, &options, invocation->choice);
}

/// The user's command, without what only firabi knows and flang's driver would
/// reject.
static Words commandForDriver(Task *task, const Words *given) {
  const char *triple = joinedValue(given, "--target=");
  triple = *triple ? triple : valueAfter(given, "-target");
  // The job will know whether the processor really lacks AArch64's FPU.
  FirabiTarget *target =
      firabiTargetCreate(triple, abiOf(given), "-fp-armv8", NULL);
  Words known = without(task, given, isConventionOption);
  if (target && !target->spec.toolchain.driverKnowsABIs)
    known = without(task, &known, isABIOption);
  if (target && target->system.os == OS_WASI)
    known = without(task, &known, isWASIOption);
  if (target && target->system.os == OS_EMSCRIPTEN)
    known = without(task, &known, isEmscriptenOption);
  firabiTargetDestroy(target);
  return known;
}

/// The front end reads the value of COMPILER_OPTIONS() from the environment.
static void exportOptions(Task *task, const char *flang, char **argv) {
  const char *slash = strrchr(flang, '/');
  size_t size = strlen(flang) + sizeof "flang";
  for (char **word = argv + 1; *word; ++word)
    size += 1 + strlen(*word);
  char *line = allocateIn(task, size, 1);
  char *end =
      stpcpy(mempcpy(line, flang, slash ? slash + 1 - flang : 0), "flang");
  while (*++argv)
    end = stpcpy(stpcpy(end, " "), *argv);
  setenv("FLANG_COMPILER_OPTIONS_STRING", line, true);
}

int runFlang(Task *task, FlangCommand command, char **argv) {
  const char *flang = findFlang(task);
  if (!flang)
    return EXIT_FAILURE;
  Invocation invocation = {.task = task};
  Words *given = &invocation.given;
  for (size_t i = 0; i < command.count; ++i)
    addWord(task, given, i ? command.words[i] : flang);
  if (!readChoice(task, given, NULL, &invocation.choice))
    return EXIT_FAILURE;
  const char *mode = given->count > 1 ? given->items[1] : "";
  if (!strcmp(mode, "-fc1"))
    return compile(commandOf(given), &invocation);
  if (startsWith(mode, "-fc1") || startsWith(mode, "-cc1"))
    return !failIn(task,
                   "unknown integrated tool '%s'. Valid tools include '-fc1'.",
                   mode);
  exportOptions(task, flang, argv);
  Words known = commandForDriver(task, given);
  return flangRunDriver(commandOf(&known),
                        (FlangJobs){compile, editLink, &invocation});
}
