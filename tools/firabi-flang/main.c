// firabi-flang: flang's driver and front end, with firabi's pass in the place
// of flang's own.
#include "Installation.h"
#include "RunFlang.h"
#include "Runtimes.h"
#include "Tool.h"
#include "Words.h"
#include "firabi/Support.h"

#include <errno.h>
#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const char help[] =
    "Usage: firabi-flang [FLANG OPTION]... FILE...\n"
    "Compile Fortran as flang does, with calls that follow the target's C "
    "ABI.\n"
    "\n"
    "It takes flang's command line; --help lists flang's options. It is also\n"
    "installed as flang-firabi, for build tools that go by a compiler's name.\n"
    "\n"
    "Options:\n"
    "  --firabi-help         print this help\n"
    "  --firabi-include-dir  print the folder of ISO_Fortran_binding.h, for C\n"
    "  -fconvention=NAME     call external procedures as flang, gfortran or "
    "f2c does\n"
    "  -f[no-]f2c            as gfortran does with this option\n"
    "  -f[no-]second-underscore  likewise\n"
    "  --version             print flang's version, then firabi's\n"
    "  -mexec-model=reactor  for WASI, link a module that has no main program\n"
    "  -sSETTING             for Emscripten, give this to emcc's link\n"
    "\n"
    "Environment:\n"
    "  FIRABI_FLANG   the flang " FIRABI_LLVM_MAJOR
    " whose modules and libraries to use\n"
    "  FIRABI_VERIFY_EACH  if set, verify the IR after each pass, as flang "
    "does\n"
    "  TMPDIR         where temporary files go\n"
    "\n"
    "Exit status:\n"
    "  As flang's.\n";

/// Faults on a new heap take a tenth of a small file's time, and far fewer if
/// its pages are huge. The driver's own memory comes before those, as each job
/// copies it.
static void reserveHeap(void) {
  enum {
    MEGABYTE = 1 << 20,
    HUGE_PAGE = 2 * MEGABYTE,
    RESERVED = 16 * MEGABYTE
  };
  char *start = (char *)sbrk(0) + MEGABYTE / 4;
  mallopt(M_TOP_PAD, RESERVED);
  mallopt(M_MMAP_THRESHOLD, HUGE_PAGE);
  void *volatile grown = malloc(MEGABYTE);
  free(grown);
  start += -(uintptr_t)start % HUGE_PAGE;
  madvise(start, RESERVED - HUGE_PAGE, MADV_HUGEPAGE);
}

static int start(FlangCommand command, void *argv) {
  Task task = {.client = &toolClient};
  const Words words = {(const char **)command.words, command.count};
  const char *host = findPluginHost(&task, &words);
  if (host) {
    Words ended = {0};
    addAllWords(&task, &ended, &words);
    execv(host, (char **)ended.items);
    return !failIn(&task, "cannot run '%s', which loads plugins: %s", host,
                   strerror(errno));
  }
  int status = findOption(&words, "--firabi-include-dir")
                   ? puts(includeFolder(&task)) < 0 || !finishOutput()
                   : runFlang(&task, command, (char **)argv);
  endTask(&task);
  if (status || !findOption(&words, "--version") || findOption(&words, "-fc1"))
    return status;
  printf("firabi version %s\n", firabiGetVersion());
  return !finishOutput();
}

int flangMain(int argc, char **argv) {
  if (argc == 2 && !strcmp(argv[1], "--firabi-help")) {
    fputs(help, stdout);
    return !finishOutput();
  }

  reserveHeap();
  return flangStart(argc, (const char **)argv, start, (void *)argv);
}
