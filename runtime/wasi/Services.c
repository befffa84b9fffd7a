// Services of POSIX that WASI lacks, for the edits in edits.txt.
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>
#include <wasi/api.h>

/// Not every engine has this clock. The C library's counts the time that
/// passes.
double firabiRuntimeProcessorTime(void) {
  __wasi_timestamp_t nanoseconds = 0;
  if (__wasi_clock_time_get(__WASI_CLOCKID_PROCESS_CPUTIME_ID, 1, &nanoseconds))
    return (double)clock() / CLOCKS_PER_SEC;
  return (double)nanoseconds / 1e9;
}

/// A program sees only the folders that its host opened for it, so each usual
/// place is tried. Returns the descriptor of a file that has no name, or -1.
int firabiRuntimeOpenScratch(void) {
  const char *folders[] = {getenv("TMPDIR"), "/tmp", "."};
  for (size_t i = 0; i < sizeof folders / sizeof *folders; ++i) {
    unsigned long long number = 0;
    char path[4096];
    if (!folders[i] || getentropy(&number, sizeof number))
      continue;
    snprintf(path, sizeof path, "%s/Fortran-Scratch-%llx", folders[i], number);
    int file = open(path, O_RDWR | O_CREAT | O_EXCL, 0600);
    if (file >= 0) {
      unlink(path);
      return file;
    }
  }
  return -1;
}
