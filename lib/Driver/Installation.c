#include "Installation.h"

#include "Process.h"
#include "Runtimes.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/// The program may be a script that runs flang, so only it knows where that is.
static const char *askForPath(Task *task, const char *program) {
  static const char heading[] = "InstalledDir: ";
  Words command = {0};
  addWords(task, &command, program, "--version", NULL);
  Text banner = {0};
  const char *path = NULL;
  if (readOutput(task, &command, &banner)) {
    const char *line = strstr(banner.data, heading);
    if (line && strstr(banner.data, "flang version " FIRABI_LLVM_MAJOR ".")) {
      line += sizeof heading - 1;
      path = absolutePath(
          task, formatIn(task, "%.*s/flang", (int)strcspn(line, "\n"), line));
    } else {
      failIn(task, "'%s' is not flang " FIRABI_LLVM_MAJOR, program);
    }
  }
  free(banner.data);
  return path;
}

static const char *bundledFlang(Task *task) {
  const char *flang = ownPath(task, "lib/firabi/llvm/bin/flang");
  return flang && !access(flang, F_OK) ? flang : NULL;
}

const char *bundledLibraries(Task *task, const char *flang) {
  const char *own = bundledFlang(task);
  return own && !strcmp(own, flang) ? ownPath(task, "lib/firabi/llvm/lib")
                                    : NULL;
}

const char *findPluginHost(Task *task, const Words *command) {
  if (!findOption(command, "-load") && !*joinedValue(command, "-fpass-plugin="))
    return NULL;
  const char *host = ownPath(task, "libexec/firabi-with-plugins");
  return host && strcmp(host, absolutePath(task, "/proc/self/exe")) != 0 ? host
                                                                         : NULL;
}

const char *findFlang(Task *task) {
  const char *chosen = getenv("FIRABI_FLANG");
  if (chosen && *chosen)
    return askForPath(task, chosen);
  const char *bundled = bundledFlang(task);
  if (bundled)
    return bundled;
  return access(FIRABI_FLANG_PATH, F_OK)
             ? askForPath(task, "flang-" FIRABI_LLVM_MAJOR)
             : absolutePath(task, FIRABI_FLANG_PATH);
}
