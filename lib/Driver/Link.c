#include "Link.h"

#include "Files.h"
#include "FrontEnd.h"
#include "Invocation.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define RUNTIME "flang_rt.runtime"

static bool holds(Task *task, const char *folder, const char *name) {
  return !access(formatIn(task, "%s/%s", folder, name), F_OK);
}

/// The driver names some archives by path, whether they exist or not.
static bool isMissingFile(const char *word, const char *name) {
  const char *slash = strrchr(word, '/');
  return *word == '/' && startsWith(slash + 1, name) && access(word, F_OK);
}

/// -static-libflangrt asks for it by path.
static bool asksForRuntime(const char *word) {
  return !strcmp(word, "-l" RUNTIME) || isMissingFile(word, "lib" RUNTIME ".a");
}

static bool searchesRuntime(Task *task, FlangCommand link) {
  for (size_t i = 1; i < link.count; ++i) {
    const char *word = link.words[i];
    const char *folder = NULL;
    if (!strcmp(word, "-L") && i + 1 < link.count)
      folder = link.words[++i];
    else if (startsWith(word, "-L"))
      folder = word + strlen("-L");
    else if (startsWith(word, "--library-path="))
      folder = word + strlen("--library-path=");
    if (folder && (holds(task, folder, "lib" RUNTIME ".a") ||
                   holds(task, folder, "lib" RUNTIME ".so")))
      return true;
  }
  return false;
}

/// In the order of firabi-add-target --list. XDG's rules have a relative path
/// ignored.
static Words dataFolders(Task *task) {
  Words folders = {0};
  const char *chosen = getenv("XDG_DATA_HOME");
  const char *home = getenv("HOME");
  if (chosen && *chosen == '/')
    addWord(task, &folders, chosen);
  else if (home && *home == '/')
    addWord(task, &folders, formatIn(task, "%s/.local/share", home));
  char *own = absolutePath(task, "/proc/self/exe");
  for (int level = 0; level < 2 && *own; ++level)
    *strrchr(own, '/') = '\0';
  addWord(task, &folders, formatIn(task, "%s/share", own));
  const char *list = getenv("XDG_DATA_DIRS");
  list = list && *list ? list : "/usr/local/share:/usr/share";
  while (*list) {
    size_t length = strcspn(list, ":");
    if (*list == '/')
      addWord(task, &folders, formatIn(task, "%.*s", (int)length, list));
    list += length + (list[length] == ':');
  }
  return folders;
}

/// A canonical triple names an ABI, which other C libraries may share; a
/// runtime is built for one C library.
static bool canBeAdded(const FirabiTarget *target) {
  const System *system = &target->system;
  return firabiTargetGetPointerSize(target) == sizeof(size_t) &&
         (system->environment == ENV_GNU
              ? system->os == OS_LINUX || system->os == OS_WINDOWS
              : system->os == OS_LINUX && system->environment == ENV_NONE);
}

/// The folder in which firabi-add-target has put the runtime, or NULL.
static const char *findAddedRuntime(Task *task, const FirabiTarget *target) {
  Words folders = canBeAdded(target) ? dataFolders(task) : (Words){0};
  for (size_t i = 0; i < folders.count; ++i) {
    const char *folder =
        formatIn(task, "%s/firabi/targets/%s", folders.items[i],
                 firabiTargetGetTriple(target));
    if (holds(task, folder, "lib" RUNTIME ".a"))
      return folder;
  }
  return NULL;
}

static bool failWithoutRuntime(Task *task, const char *triple,
                               const FirabiTarget *target) {
  if (canBeAdded(target))
    return failIn(task,
                  "the Fortran runtime for %1$s is not installed; run "
                  "'firabi-add-target %1$s'",
                  firabiTargetGetTriple(target));
  if (firabiTargetGetPointerSize(target) != sizeof(size_t))
    return failIn(task,
                  "there is no Fortran runtime for %s, which has 32-bit sizes; "
                  "link with the target's C compiler",
                  triple);
  return failIn(task,
                "firabi-add-target has no Fortran runtime for %s; give the "
                "folder of a lib" RUNTIME ".a for it with -L",
                triple);
}

static bool hasWord(FlangCommand link, bool (*isSought)(const char *)) {
  for (size_t i = 1; i < link.count; ++i)
    if (isSought(link.words[i]))
      return true;
  return false;
}

static bool isLibgcc(const char *word) { return !strcmp(word, "-lgcc"); }

static bool isShared(const char *word) { return !strcmp(word, "--shared"); }

/// GNU ld exports all that is in a DLL, and the runtime would then clash with a
/// program's own. lld knows to leave it out, and lacks the option.
static void keepRuntimePrivate(Task *task, Words *link) {
  const char *linker = link->count ? link->items[0] : "";
  const char *slash = strrchr(linker, '/');
  if (hasWord(commandOf(link), isShared) &&
      !strstr(slash ? slash : linker, "lld"))
    addWords(task, link, "--exclude-libs", "lib" RUNTIME ".a", NULL);
}

/// `folder` may be NULL.
static Words withRuntime(Task *task, FlangCommand link, const char *folder) {
  bool hasLibgcc = hasWord(link, isLibgcc);
  Words edited = {0};
  for (size_t i = 0; i < link.count; ++i) {
    const char *word = link.words[i];
    if (asksForRuntime(word)) {
      // In one word, as CMake reads it so from the output of -v.
      if (folder)
        addWord(task, &edited, formatIn(task, "-L%s", folder));
      addWord(task, &edited, *word == '-' ? word : "-l:lib" RUNTIME ".a");
    } else if (!hasLibgcc || !isMissingFile(word, "libclang_rt.builtins")) {
      // On AArch64 flang names compiler-rt beside libgcc, which is enough.
      addWord(task, &edited, word);
    }
  }
  return edited;
}

static bool editCrossLink(const char *triple, const FirabiTarget *target,
                          FlangCommand *link, const Invocation *invocation) {
  Task *task = invocation->task;
  const char *folder = NULL;
  if (hasWord(*link, asksForRuntime) && !searchesRuntime(task, *link)) {
    folder = findAddedRuntime(task, target);
    // With -### nothing is linked, so nothing is missing.
    if (!folder)
      return findOption(&invocation->given, "-###") ||
             failWithoutRuntime(task, triple, target);
  }
  Words edited = withRuntime(task, *link, folder);
  if (target->system.os == OS_WINDOWS && canBeAdded(target))
    keepRuntimePrivate(task, &edited);
  *link = commandOf(&edited);
  return true;
}

bool editLink(const char *triple, FlangCommand *link, void *userData) {
  FirabiTarget *target = firabiTargetCreate(triple, NULL, NULL, NULL);
  bool canLink = !target || isHost(target) ||
                 editCrossLink(triple, target, link, userData);
  firabiTargetDestroy(target);
  return canLink;
}
