// The tools share one executable, and the name that it was started by picks
// one.
#include "Tool.h"

#include <limits.h>
#include <string.h>
#include <sys/auxv.h>
#include <unistd.h>

typedef struct Tool {
  const char *file, *name;
  int (*run)(int argc, char **argv);
} Tool;

static const Tool tools[] = {
    {"firabi-flang", "firabi-flang", flangMain},
    {"firabi", "firabi", firabiMain},
    {"firabi-opt", "firabi-opt", optMain},
    {"firabi-find-runtime", "firabi-add-target", findRuntimeMain}};

static const Tool *toolNamed(const char *name) {
  for (size_t i = 1; i < sizeof tools / sizeof *tools; ++i)
    if (!strcmp(name, tools[i].file))
      return &tools[i];
  return tools;
}

/// A user's own link to a tool may have any name, so the last link before the
/// executable counts. A copy goes by its own name.
static const Tool *findTool(void) {
  char path[PATH_MAX];
  char next[PATH_MAX];
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel gives a number.
  snprintf(path, sizeof path, "%s", (const char *)getauxval(AT_EXECFN));
  for (const Tool *linked = tools;;) {
    char *name = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    const Tool *own = toolNamed(name);
    ssize_t length = readlink(path, next, sizeof next);
    if (length <= 0)
      return own == tools ? linked : own;
    linked = own;
    name = *next == '/' ? path : name;
    snprintf(name, sizeof path - (size_t)(name - path), "%.*s", (int)length,
             next);
  }
}

int main(int argc, char **argv) {
  const Tool *tool = findTool();
  toolName = tool->name;
  return tool->run(argc, argv);
}
