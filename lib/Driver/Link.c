#include "Link.h"

#include "FrontEnd.h"
#include "Installation.h"
#include "Invocation.h"
#include "Runtimes.h"
#include "TargetSpec.h"
#include "WasmLink.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

/// The driver names some archives by path, whether they exist or not.
static bool isMissingFile(const char *word, const char *name) {
  const char *slash = strrchr(word, '/');
  return *word == '/' && startsWith(slash + 1, name) && access(word, F_OK);
}

static bool isRuntime(const char *word) {
  const char *slash = strrchr(word, '/');
  return !strcmp(word, "-l" RUNTIME_NAME) ||
         !strcmp(word, "-l:" RUNTIME_ARCHIVE) ||
         (*word == '/' && !strcmp(slash + 1, RUNTIME_ARCHIVE));
}

/// -static-libflangrt asks for it by path.
static bool asksForRuntime(const char *word) {
  return !strcmp(word, "-l" RUNTIME_NAME) ||
         isMissingFile(word, RUNTIME_ARCHIVE);
}

static bool hasWordThat(const Words *link, bool (*isSought)(const char *)) {
  for (size_t i = 1; i < link->count; ++i)
    if (isSought(link->items[i]))
      return true;
  return false;
}

static bool searchesRuntime(Task *task, const Words *link) {
  for (size_t i = 1; i < link->count; ++i) {
    const char *word = link->items[i];
    const char *folder = NULL;
    if (!strcmp(word, "-L") && i + 1 < link->count)
      folder = link->items[++i];
    else if (startsWith(word, "-L"))
      folder = word + strlen("-L");
    else if (startsWith(word, "--library-path="))
      folder = word + strlen("--library-path=");
    if (folder && (folderHolds(task, folder, RUNTIME_ARCHIVE) ||
                   folderHolds(task, folder, "lib" RUNTIME_NAME ".so")))
      return true;
  }
  return false;
}

static bool lacksRuntime(Task *task, const Words *link) {
  return hasWordThat(link, asksForRuntime) && !searchesRuntime(task, link);
}

/// `folder` may be NULL.
static void searchForRuntime(Task *task, Words *link, const char *folder) {
  bool hasLibgcc = findOption(link, "-lgcc");
  Words edited = {0};
  addWord(task, &edited, link->items[0]);
  for (size_t i = 1; i < link->count; ++i) {
    const char *word = link->items[i];
    if (asksForRuntime(word)) {
      // In one word, as CMake reads it so from the output of -v.
      if (folder)
        addWord(task, &edited, formatIn(task, "-L%s", folder));
      addWord(task, &edited, *word == '-' ? word : "-l:" RUNTIME_ARCHIVE);
    } else if (!hasLibgcc || !isMissingFile(word, "libclang_rt.builtins")) {
      // On AArch64 flang names compiler-rt beside libgcc, which is enough.
      addWord(task, &edited, word);
    }
  }
  *link = edited;
}

static void insertAt(Task *task, Words *link, size_t place, const Words *more) {
  Words edited = {0};
  addAllWords(task, &edited, &(Words){link->items, place});
  addAllWords(task, &edited, more);
  addAllWords(task, &edited,
              &(Words){link->items + place, link->count - place});
  *link = edited;
}

/// flang looks only in a folder that is named after the triple as it was
/// spelled.
static const char *findHostRuntime(Task *task, const char *flang) {
  const char *slash = strrchr(flang, '/');
  const char *parent =
      formatIn(task, "%.*s../lib/clang/" FIRABI_LLVM_MAJOR "/lib",
               slash ? (int)(slash + 1 - flang) : 0, flang);
  DIR *entries = opendir(parent);
  if (!entries)
    return NULL;
  const char *found = NULL;
  for (const struct dirent *entry; !found && (entry = readdir(entries));) {
    FirabiTarget *target = firabiTargetCreate(entry->d_name, NULL, NULL, NULL);
    const char *folder = formatIn(task, "%s/%s", parent, entry->d_name);
    if (target && isHost(target) && folderHolds(task, folder, RUNTIME_ARCHIVE))
      found = folder;
    firabiTargetDestroy(target);
  }
  closedir(entries);
  return found;
}

/// Our own files, which a cross target has inside its archive; see
/// runtime/debian/Wrap.h.
static void supplementHostRuntime(Task *task, Words *link) {
  // flang's own mention of the runtime is the last.
  size_t place = link->count - 1;
  while (place && !isRuntime(link->items[place]))
    --place;
  const char *folder = ownPath(task, "lib/firabi");
  if (!place || !folder || !folderHolds(task, folder, "libfirabi_rt.a"))
    return;
  const char *archive = formatIn(task, "%s/libfirabi_rt.a", folder);
  Words words = {0};
  // Each of the two archives calls the other.
  addWords(task, &words, formatIn(task, "@%s/link-options", folder), archive,
           link->items[place], archive, NULL);
  insertAt(task, link, place, &words);
}

static void editHostLink(Task *task, const Words *given, Words *link) {
  const char *folder =
      lacksRuntime(task, link) ? findHostRuntime(task, given->items[0]) : NULL;
  if (folder)
    searchForRuntime(task, link, folder);
  supplementHostRuntime(task, link);
  // The loader knows of no libomp in a download.
  const char *libraries = findOption(link, "-lomp")
                              ? bundledLibraries(task, given->items[0])
                              : NULL;
  if (libraries)
    addWords(task, link, "-rpath", libraries, NULL);
}

static void editWindowsLink(Task *task, Words *link) {
  // The usual stack of Linux, for flang's local arrays. It comes first, so that
  // the user's own option wins.
  Words stack = {0};
  addWords(task, &stack, "--stack", "8388608", NULL);
  insertAt(task, link, 1, &stack);
  // GNU ld exports all that is in a DLL, and the runtime would then clash with
  // a program's own. lld knows to leave it out, and lacks the option.
  const char *slash = strrchr(link->items[0], '/');
  if (findOption(link, "--shared") &&
      !strstr(slash ? slash : link->items[0], "lld"))
    addWords(task, link, "--exclude-libs", RUNTIME_ARCHIVE, NULL);
}

static bool holdsMicrosoftRuntime(Task *task, const char *folder) {
  static const char *const builds[] = {"static", "static_dbg", "dynamic",
                                       "dynamic_dbg"};
  for (size_t i = 0; i < sizeof builds / sizeof *builds; ++i)
    if (folderHolds(task, folder,
                    formatIn(task, RUNTIME_NAME ".%s.lib", builds[i])))
      return true;
  return false;
}

/// Here the objects ask for the runtime, and the link does not name it.
static bool lacksMicrosoftRuntime(Task *task, const Words *given,
                                  const Words *link) {
  if (findOption(given, "-nostdlib") || findOption(given, "-nodefaultlibs"))
    return false;
  for (size_t i = 1; i < link->count; ++i) {
    const char *word = link->items[i];
    size_t length = strlen("-libpath:");
    bool isPath = (*word == '-' || *word == '/') &&
                  !strncasecmp(word + 1, "libpath:", length - 1);
    if (isPath ? holdsMicrosoftRuntime(task, word + length)
               : strstr(word, RUNTIME_NAME) != NULL)
      return false;
  }
  for (const char *list = getenv("LIB"); list && *list;) {
    size_t length = strcspn(list, ";");
    if (holdsMicrosoftRuntime(task, formatIn(task, "%.*s", (int)length, list)))
      return false;
    list += length + (list[length] == ';');
  }
  return !holdsMicrosoftRuntime(task, ".");
}

static bool failWithoutRuntime(Task *task, const char *triple,
                               const FirabiTarget *target) {
  const Runtime *runtime = runtimeFor(target);
  if (runtime)
    return failIn(task,
                  "the Fortran runtime for %1$s is not installed; run "
                  "'firabi-add-target %1$s'",
                  runtime->triple);
  return failIn(task,
                "firabi-add-target has no Fortran runtime for %s; give the "
                "folder of a %s for it with -L",
                triple,
                isMicrosoft(&target->system) ? RUNTIME_NAME ".static.lib"
                                             : RUNTIME_ARCHIVE);
}

/// Whether the user names a place that may hold the target's libomp. The
/// driver's own folders have the host's.
static bool bringsOpenMP(Task *task, const Words *given) {
  for (size_t i = 1; i < given->count; ++i) {
    const char *word = given->items[i];
    const char *folder = startsWith(word, "-L") ? word + 2 : NULL;
    if (folder && !*folder && i + 1 < given->count)
      folder = given->items[++i];
    if (startsWith(word, "--sysroot") ||
        (folder && (folderHolds(task, folder, "libomp.so") ||
                    folderHolds(task, folder, "libomp.a") ||
                    folderHolds(task, folder, "libomp.dll.a"))))
      return true;
  }
  return false;
}

static bool addOpenMP(Task *task, const Words *given, const Runtime *runtime,
                      Words *link) {
  if (!runtime || !findOption(given, "-fopenmp") || findOption(given, "-###") ||
      findOption(given, "-nostdlib") || findOption(given, "-nodefaultlibs") ||
      bringsOpenMP(task, given))
    return true;
  const char *folder = findInstalled(task, runtime);
  if (!folder || !folderHolds(task, folder, "libomp.so"))
    return failIn(
        task,
        "-fopenmp needs LLVM's libomp for %s. firabi-add-target installs "
        "it where Debian has it; elsewhere, give its folder with -L",
        runtime->triple);
  if (findOption(given, "-static") || findOption(given, "-static-openmp"))
    return failIn(
        task,
        "Debian's libomp is a shared library; link without -static, or give "
        "the folder of a libomp.a with -L");
  Words search = {0};
  addWords(task, &search, formatIn(task, "-L%s", folder), "-rpath", folder,
           NULL);
  insertAt(task, link, 1, &search);
  return true;
}

static bool editCrossLink(Task *task, const Words *given, const char *triple,
                          const FirabiTarget *target, Words *link) {
  const Runtime *runtime = runtimeFor(target);
  const char *folder = NULL;
  bool isWasm = isWasmLink(link);
  // The driver's other job runs wasm-opt on the output. emcc has done that, and
  // its output may be JavaScript.
  if (!isWasm && target->system.os == OS_EMSCRIPTEN) {
    *link = (Words){0};
    addWords(task, link, "/usr/bin/env", "true", NULL);
    return true;
  }
  // flang's driver knows nothing of Fortran on WebAssembly. The runtime comes
  // first, as it replaces some functions of the other libraries.
  if (isWasm && !findOption(given, "-nostdlib") &&
      !findOption(given, "-nodefaultlibs") && !findOption(given, "-r")) {
    Words words = {0};
    addWord(task, &words, "-l" RUNTIME_NAME);
    size_t place = 1;
    while (place < link->count && strcmp(link->items[place], "-lc") != 0)
      ++place;
    insertAt(task, link, place, &words);
  }
  if (isMicrosoft(&target->system) ? lacksMicrosoftRuntime(task, given, link)
                                   : lacksRuntime(task, link)) {
    folder = runtime ? findInstalled(task, runtime) : NULL;
    // With -### nothing is linked, so nothing is missing.
    if (!folder)
      return findOption(given, "-###") ||
             failWithoutRuntime(task, triple, target);
    if (isOutdated(task, runtime, folder))
      tellAt(task, SEVERITY_WARNING, (Place){0},
             "the Fortran runtime in '%s' has faults that are now mended; run "
             "'firabi-add-target %s' to replace it",
             folder, runtime->triple);
  }
  searchForRuntime(task, link, folder);
  if (runtime && target->system.os == OS_WINDOWS)
    editWindowsLink(task, link);
  if (isWasm)
    editWasmLink(task, given, target, link);
  return addOpenMP(task, given, runtime, link);
}

bool editLink(const char *triple, FlangCommand *link, void *userData) {
  const Invocation *invocation = userData;
  Task *task = invocation->task;
  FirabiTarget *target = firabiTargetCreate(triple, NULL, NULL, NULL);
  if (!target)
    return true;
  Words words = {0};
  addWord(task, &words, link->words[0]);
  for (size_t i = 1; i < link->count; ++i)
    addWord(task, &words, link->words[i]);
  bool canLink = true;
  if (isHost(target))
    editHostLink(task, &invocation->given, &words);
  else
    canLink = editCrossLink(task, &invocation->given, triple, target, &words);
  *link = commandOf(&words);
  firabiTargetDestroy(target);
  return canLink;
}
