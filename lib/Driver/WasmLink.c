#include "WasmLink.h"

#include "Runtimes.h"
#include "TargetSpec.h"

#include <ctype.h>
#include <string.h>

/// flang puts local arrays on the stack, whose usual size here is 64 KiB.
#define STACK_SIZE "16777216"

/// Debian has WASI's C library under its older name.
#define DEBIAN_WASI "/usr/lib/wasm32-wasi"

bool isWasmLink(const Words *link) {
  return !strcmp(valueAfter(link, "-m"), "wasm32");
}

bool isWASIOption(const char *word) {
  return !strcmp(word, "-mexec-model=reactor") ||
         !strcmp(word, "-mexec-model=command");
}

bool isEmscriptenOption(const char *word) {
  return startsWith(word, "-s") && isupper((unsigned char)word[2]);
}

static bool isStartFile(const char *word) {
  const char *slash = strrchr(word, '/');
  return startsWith(slash ? slash + 1 : word, "crt1");
}

/// Defaults come first, so that the user's own options win.
static Words linkForWASI(Task *task, const Words *given, const Words *link) {
  bool isReactor = !strcmp(joinedValue(given, "-mexec-model="), "reactor");
  Words edited = {0};
  // With the stack below the data, an overflow traps.
  addWords(task, &edited, link->items[0], "--fatal-warnings", "--stack-first",
           "-z", "stack-size=" STACK_SIZE, NULL);
  if (isReactor)
    addWords(task, &edited, "--entry", "_initialize", NULL);
  for (size_t i = 1; i < link->count; ++i) {
    const char *word = link->items[i];
    const char *slash = strrchr(word, '/');
    if (isStartFile(word))
      word = formatIn(task, "%.*s/crt1-%s.o",
                      slash ? (int)(slash - word) : (int)strlen(DEBIAN_WASI),
                      slash ? word : DEBIAN_WASI,
                      isReactor ? "reactor" : "command");
    addWord(task, &edited, word);
  }
  addWord(task, &edited, "-L" DEBIAN_WASI);
  if (findOption(link, "-lc"))
    addWords(task, &edited, "-lwasi-emulated-signal",
             "-lwasi-emulated-process-clocks", "-lwasi-emulated-getpid", NULL);
  return edited;
}

/// emcc has its own C library, and writes the JavaScript that a program needs.
static Words linkForEmscripten(Task *task, const Words *given,
                               const Words *link) {
  Words edited = {0};
  // flang's driver would not search the PATH.
  addWords(task, &edited, "/usr/bin/env", "emcc", "-Wl,--fatal-warnings", NULL);
  bool isShared = findOption(given, "-shared");
  if (isShared)
    addWord(task, &edited, "-sSIDE_MODULE");
  else if (!findOption(given, "-sSIDE_MODULE") &&
           !*joinedValue(given, "-sSIDE_MODULE"))
    addWords(task, &edited, "-sSTACK_SIZE=" STACK_SIZE, "-sALLOW_MEMORY_GROWTH",
             "-sINITIAL_HEAP=" STACK_SIZE, "-sEXIT_RUNTIME", NULL);
  for (size_t i = 1; i < given->count; ++i)
    if (isEmscriptenOption(given->items[i]) ||
        startsWith(given->items[i], "-O") || !strcmp(given->items[i], "-g"))
      addWord(task, &edited, given->items[i]);
  for (size_t i = 1; i < link->count; ++i) {
    const char *word = link->items[i];
    if (!strcmp(word, "-m") || !strcmp(word, "--entry"))
      ++i;
    else if (!strcmp(word, "-z") && i + 1 < link->count)
      addWord(task, &edited, formatIn(task, "-Wl,-z,%s", link->items[++i]));
    else if (startsWith(word, "--") && strcmp(word, "--no-entry") != 0)
      addWord(task, &edited, formatIn(task, "-Wl,%s", word));
    else if (!isStartFile(word) && !strstr(word, "libclang_rt.builtins") &&
             strcmp(word, "-lc") != 0 && strcmp(word, "-shared") != 0)
      addWord(task, &edited, word);
  }
  return edited;
}

void editWasmLink(Task *task, const Words *given, const FirabiTarget *target,
                  Words *link) {
  if (target->system.os == OS_WASI)
    *link = linkForWASI(task, given, link);
  else if (target->system.os == OS_EMSCRIPTEN)
    *link = linkForEmscripten(task, given, link);
}
