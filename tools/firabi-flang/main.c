// firabi-flang: flang's driver and front end, with firabi's pass in the place
// of flang's own.
#include "RunFlang.h"
#include "Tool.h"
#include "Words.h"
#include "firabi/Support.h"

#include <string.h>

const char toolName[] = "firabi-flang";

static const char help[] =
    "Usage: firabi-flang [FLANG OPTION]... FILE...\n"
    "Compile Fortran as flang does, with calls that follow the target's C "
    "ABI.\n"
    "\n"
    "It takes flang's command line; --help lists flang's options. It is also\n"
    "installed as flang-firabi, for build tools that go by a compiler's name.\n"
    "\n"
    "Options:\n"
    "  --firabi-help  print this help\n"
    "  --version      print flang's version, then firabi's\n"
    "\n"
    "Environment:\n"
    "  FIRABI_FLANG   the flang " FIRABI_LLVM_MAJOR
    " whose modules and libraries to use\n"
    "  TMPDIR         where temporary files go\n"
    "\n"
    "Exit status:\n"
    "  As flang's.\n";

static int start(FlangCommand command, void *argv) {
  Task task = {.client = &toolClient};
  int status = runFlang(&task, command, (char **)argv);
  endTask(&task);
  const Words words = {(const char **)command.words, command.count};
  if (status || !findOption(&words, "--version") || findOption(&words, "-fc1"))
    return status;
  printf("firabi version %s\n", firabiGetVersion());
  return !finishOutput();
}

int main(int argc, char **argv) {
  if (argc == 2 && !strcmp(argv[1], "--firabi-help")) {
    fputs(help, stdout);
    return !finishOutput();
  }
  return flangStart(argc, (const char **)argv, start, (void *)argv);
}
