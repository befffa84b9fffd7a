#include "Runtimes.h"

#include "TargetSpec.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/// CMake makes the list from runtime/targets.txt.
static const Runtime runtimes[] = {FIRABI_RUNTIMES};

/// A canonical triple names an ABI, which other C libraries may share; a
/// runtime is built for one. A triple that names none means the usual one.
static bool hasSameLibrary(const FirabiTarget *target, const char *triple) {
  FirabiTarget *built = firabiTargetCreate(triple, NULL, NULL, NULL);
  const System *system = &target->system;
  bool isSame = built && built->system.os == system->os &&
                (built->system.environment == system->environment ||
                 system->environment == ENV_NONE);
  firabiTargetDestroy(built);
  return isSame;
}

const Runtime *runtimeFor(const FirabiTarget *target) {
  for (size_t i = 0; i < sizeof runtimes / sizeof *runtimes; ++i)
    if (!strcmp(runtimes[i].triple, firabiTargetGetTriple(target)))
      return hasSameLibrary(target, runtimes[i].triple) ? &runtimes[i] : NULL;
  return NULL;
}

const char *ownPath(Task *task, const char *relative) {
  char *prefix = realpath("/proc/self/exe", NULL);
  if (!prefix)
    return NULL;
  for (int level = 0; level < 2 && *prefix; ++level)
    *strrchr(prefix, '/') = '\0';
  const char *path = formatIn(task, "%s/%s", prefix, relative);
  free(prefix);
  return path;
}

const char *includeFolder(Task *task) {
  const char *folder = ownPath(task, "share/firabi/runtime/include");
  return folder ? folder : ".";
}

/// XDG's rules have a relative path ignored.
static bool isAbsolute(const char *path) { return path && *path == '/'; }

static void addRoot(Task *task, Words *roots, const char *dataFolder) {
  if (isAbsolute(dataFolder))
    addWord(task, roots, formatIn(task, "%s/firabi/targets", dataFolder));
}

static const char *userDataFolder(Task *task) {
  const char *chosen = getenv("XDG_DATA_HOME");
  if (isAbsolute(chosen))
    return chosen;
  const char *home = getenv("HOME");
  return home ? formatIn(task, "%s/.local/share", home) : NULL;
}

Words runtimeRoots(Task *task) {
  Words roots = {0};
  addRoot(task, &roots, userDataFolder(task));
  addRoot(task, &roots, ownPath(task, "share"));
  const char *list = getenv("XDG_DATA_DIRS");
  list = list && *list ? list : "/usr/local/share:/usr/share";
  while (*list) {
    size_t length = strcspn(list, ":");
    addRoot(task, &roots, formatIn(task, "%.*s", (int)length, list));
    list += length + (list[length] == ':');
  }
  return roots;
}

bool folderHolds(Task *task, const char *folder, const char *name) {
  return !access(formatIn(task, "%s/%s", folder, name), F_OK);
}

const char *findInstalled(Task *task, const Runtime *runtime) {
  Words roots = runtimeRoots(task);
  for (size_t i = 0; i < roots.count; ++i) {
    const char *folder =
        formatIn(task, "%s/%s", roots.items[i], runtime->triple);
    if (folderHolds(task, folder, RUNTIME_ARCHIVE))
      return folder;
  }
  return NULL;
}

/// The first release wrote no revision.
static unsigned long readRevision(Task *task, const char *folder) {
  FILE *file = fopen(formatIn(task, "%s/revision", folder), "r");
  if (!file)
    return 0;
  char line[16];
  bool hasLine = fgets(line, sizeof line, file);
  fclose(file);
  return hasLine ? strtoul(line, NULL, 10) : 0;
}

bool isOutdated(Task *task, const Runtime *runtime, const char *folder) {
  // One that has no origin was put there by hand, and is not ours to judge.
  return folderHolds(task, folder, "origin") &&
         readRevision(task, folder) < runtime->revision;
}
