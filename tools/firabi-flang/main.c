// firabi-flang: flang's driver and front end, with firabi's pass in the place
// of flang's own.
#include "Compile.h"
#include "Installation.h"
#include "Link.h"
#include "firabi/Support.h"

#include <stdlib.h>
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
    "  FIRABI_FLANG   the flang 22 whose modules and libraries to use\n"
    "  TMPDIR         where temporary files go\n"
    "\n"
    "Exit status:\n"
    "  As flang's.\n";

/// The front end reads the value of COMPILER_OPTIONS() from the environment.
static void exportOptions(const char *flang, char **argv) {
  const char *slash = strrchr(flang, '/');
  char *line = format("%.*sflang", slash ? (int)(slash + 1 - flang) : 0, flang);
  while (*++argv)
    append(&line, " ", *argv);
  setenv("FLANG_COMPILER_OPTIONS_STRING", line, true);
  free(line);
}

static int drive(const Arguments *command, char **argv) {
  exportOptions(command->items[0], argv);
  Arguments known = withoutOwnABI(command);
  int status = flangRunDriver(commandOf(&known),
                              (FlangJobs){compile, editLink, (void *)command});
  destroyArguments(&known);
  if (status || !findOption(command, "--version"))
    return status;
  printf("firabi version %s\n", firabiGetVersion());
  return !finishOutput();
}

static int start(FlangCommand given, void *argv) {
  char *flang = findFlang();
  if (!flang)
    return EXIT_FAILURE;
  Arguments command = {0};
  addArgument(&command, flang);
  free(flang);
  for (size_t i = 1; i < given.count; ++i)
    addArgument(&command, given.words[i]);
  const char *mode = command.count > 1 ? command.items[1] : "";
  int status = EXIT_FAILURE;
  if (!strcmp(mode, "-fc1"))
    status = compile(commandOf(&command), &command);
  else if (startsWith(mode, "-fc1") || startsWith(mode, "-cc1"))
    fprintf(stderr,
            "error: unknown integrated tool '%s'. Valid tools include "
            "'-fc1'.\n",
            mode);
  else
    status = drive(&command, (char **)argv);
  destroyArguments(&command);
  return status;
}

int main(int argc, char **argv) {
  if (argc == 2 && !strcmp(argv[1], "--firabi-help")) {
    fputs(help, stdout);
    return !finishOutput();
  }
  return flangStart(argc, (const char **)argv, start, (void *)argv);
}
