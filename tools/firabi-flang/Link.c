#include "Link.h"

#include "Arguments.h"
#include "FrontEndFacts.h"
#include "TargetSpec.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define RUNTIME "flang_rt.runtime"

static bool holds(const char *folder, const char *name) {
  char *path = format("%s/%s", folder, name);
  bool exists = !access(path, F_OK);
  free(path);
  return exists;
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

static bool searchesRuntime(FlangCommand link) {
  for (size_t i = 1; i < link.count; ++i) {
    const char *word = link.words[i];
    const char *folder = NULL;
    if (!strcmp(word, "-L") && i + 1 < link.count)
      folder = link.words[++i];
    else if (startsWith(word, "-L"))
      folder = word + strlen("-L");
    else if (startsWith(word, "--library-path="))
      folder = word + strlen("--library-path=");
    if (folder && (holds(folder, "lib" RUNTIME ".a") ||
                   holds(folder, "lib" RUNTIME ".so")))
      return true;
  }
  return false;
}

/// Takes `path`, which may be NULL. XDG's rules have a relative one ignored.
static void addDataFolder(Arguments *folders, char *path) {
  if (path && *path == '/')
    addArgument(folders, path);
  free(path);
}

static char *userDataFolder(void) {
  const char *chosen = getenv("XDG_DATA_HOME");
  if (chosen && *chosen == '/')
    return format("%s", chosen);
  const char *home = getenv("HOME");
  return home ? format("%s/.local/share", home) : NULL;
}

static char *ownDataFolder(void) {
  char *path = realpath("/proc/self/exe", NULL);
  if (!path)
    return NULL;
  for (int level = 0; level < 2 && *path; ++level)
    *strrchr(path, '/') = '\0';
  append(&path, "/", "share");
  return path;
}

/// In the order of firabi-add-target --list.
static Arguments dataFolders(void) {
  Arguments folders = {0};
  addDataFolder(&folders, userDataFolder());
  addDataFolder(&folders, ownDataFolder());
  const char *list = getenv("XDG_DATA_DIRS");
  list = list && *list ? list : "/usr/local/share:/usr/share";
  while (*list) {
    size_t length = strcspn(list, ":");
    addDataFolder(&folders, format("%.*s", (int)length, list));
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
static char *findAddedRuntime(const FirabiTarget *target) {
  if (!canBeAdded(target))
    return NULL;
  Arguments folders = dataFolders();
  char *found = NULL;
  for (size_t i = 0; i < folders.count && !found; ++i) {
    found = format("%s/firabi/targets/%s", folders.items[i],
                   firabiTargetGetTriple(target));
    if (!holds(found, "lib" RUNTIME ".a")) {
      free(found);
      found = NULL;
    }
  }
  destroyArguments(&folders);
  return found;
}

static bool failWithoutRuntime(const char *triple, const FirabiTarget *target) {
  if (canBeAdded(target))
    return fail("the Fortran runtime for %1$s is not installed; run "
                "'firabi-add-target %1$s'",
                firabiTargetGetTriple(target));
  if (firabiTargetGetPointerSize(target) != sizeof(size_t))
    return fail("there is no Fortran runtime for %s, which has 32-bit sizes; "
                "link with the target's C compiler",
                triple);
  return fail("firabi-add-target has no Fortran runtime for %s; give the "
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
static void keepRuntimePrivate(Arguments *link) {
  const char *linker = link->count ? link->items[0] : "";
  const char *slash = strrchr(linker, '/');
  if (hasWord(commandOf(link), isShared) &&
      !strstr(slash ? slash : linker, "lld"))
    addArguments(link, "--exclude-libs", "lib" RUNTIME ".a", NULL);
}

/// `folder` may be NULL.
static Arguments withRuntime(FlangCommand link, const char *folder) {
  bool hasLibgcc = hasWord(link, isLibgcc);
  Arguments edited = {0};
  for (size_t i = 0; i < link.count; ++i) {
    const char *word = link.words[i];
    if (asksForRuntime(word)) {
      // In one word, as CMake reads it so from the output of -v.
      char *search = folder ? format("-L%s", folder) : NULL;
      if (search)
        addArgument(&edited, search);
      free(search);
      addArgument(&edited, *word == '-' ? word : "-l:lib" RUNTIME ".a");
    } else if (!hasLibgcc || !isMissingFile(word, "libclang_rt.builtins")) {
      // On AArch64 flang names compiler-rt beside libgcc, which is enough.
      addArgument(&edited, word);
    }
  }
  return edited;
}

static bool editCrossLink(const char *triple, const FirabiTarget *target,
                          FlangCommand *link, const Arguments *given) {
  char *folder = NULL;
  if (hasWord(*link, asksForRuntime) && !searchesRuntime(*link)) {
    folder = findAddedRuntime(target);
    // With -### nothing is linked, so nothing is missing.
    if (!folder)
      return findOption(given, "-###") || failWithoutRuntime(triple, target);
  }
  // The driver borrows the words of each link until the tool ends.
  static Arguments *kept;
  static size_t numKept;
  kept = checkMemory(realloc(kept, (numKept + 1) * sizeof *kept));
  kept[numKept] = withRuntime(*link, folder);
  if (target->system.os == OS_WINDOWS && canBeAdded(target))
    keepRuntimePrivate(&kept[numKept]);
  *link = commandOf(&kept[numKept++]);
  free(folder);
  return true;
}

bool editLink(const char *triple, FlangCommand *link, void *given) {
  FirabiTarget *target = firabiTargetCreate(triple, NULL, NULL, NULL);
  bool canLink =
      !target || isHost(target) || editCrossLink(triple, target, link, given);
  firabiTargetDestroy(target);
  return canLink;
}
