// firabi-find-runtime: tells firabi-add-target what the driver knows.
//
//   --triple NAME  prints the triple of the runtime for NAME, or refuses it
//   --host         prints the host's triple
//   --folders      prints the folders of the search, each ended by a NUL
#include "Runtimes.h"
#include "Tool.h"

#include <stdlib.h>
#include <string.h>

static bool printTriple(Task *task, const char *name, bool needsRuntime) {
  FirabiError error;
  FirabiTarget *target = firabiTargetCreate(name, NULL, NULL, &error);
  if (!target)
    return failIn(task, "%s", error.message);
  bool isKnown =
      !needsRuntime || runtimeFor(target) ||
      failIn(task,
             "there is no runtime for '%s'\n  There is one for Linux with "
             "glibc, for MinGW and for WebAssembly; --list names them.",
             name);
  if (isKnown)
    puts(firabiTargetGetTriple(target));
  firabiTargetDestroy(target);
  return isKnown;
}

static bool printFolders(Task *task) {
  Words roots = runtimeRoots(task);
  for (size_t i = 0; i < roots.count; ++i)
    printf("%s%c", roots.items[i], '\0');
  return true;
}

static bool answer(Task *task, int argc, char **argv) {
  if (argc == 3 && !strcmp(argv[1], "--triple"))
    return printTriple(task, argv[2], true);
  if (argc == 2 && !strcmp(argv[1], "--host"))
    return printTriple(task, FIRABI_HOST_TRIPLE, false);
  if (argc == 2 && !strcmp(argv[1], "--folders"))
    return printFolders(task);
  return failIn(task, "firabi-find-runtime is only for firabi-add-target");
}

int findRuntimeMain(int argc, char **argv) {
  Task task = {.client = &toolClient};
  bool isDone = answer(&task, argc, argv) && finishOutput();
  endTask(&task);
  return isDone ? EXIT_SUCCESS : EXIT_FAILURE;
}
