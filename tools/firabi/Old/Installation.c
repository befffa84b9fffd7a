#include "Installation.h"

#include "Process.h"

#include <stdlib.h>
#include <string.h>

/// The program may be a script that runs flang, so only it knows where that is.
static char *askForPath(const char *program) {
  static const char heading[] = "InstalledDir: ";
  Arguments command = {0};
  addArguments(&command, program, "--version", NULL);
  Text banner = {0};
  char *path = NULL;
  if (readOutput(&command, &banner)) {
    const char *line = strstr(banner.data, heading);
    if (line && strstr(banner.data, "flang version 22.")) {
      line += sizeof heading - 1;
      char *link = format("%.*s/flang", (int)strcspn(line, "\n"), line);
      path = absolutePath(link);
      free(link);
    } else {
      fail("'%s' is not flang 22", program);
    }
  }
  free(banner.data);
  destroyArguments(&command);
  return path;
}

char *findFlang(void) {
  const char *chosen = getenv("FIRABI_FLANG");
  if (chosen && *chosen)
    return askForPath(chosen);
  char *own = realpath(FIRABI_FLANG_PATH, NULL);
  return own ? own : askForPath("flang-22");
}
