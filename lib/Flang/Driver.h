// A C API for flang's driver, which turns a command line into jobs.
#ifndef FIRABI_FLANG_DRIVER_H
#define FIRABI_FLANG_DRIVER_H

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Borrowed words. The first names the program.
typedef struct FlangCommand {
  const char *const *words;
  size_t count;
} FlangCommand;

/// Returns an exit status.
typedef int (*FlangMain)(FlangCommand command, void *userData);

/// Starts LLVM, and calls `main` with response files expanded.
int flangStart(int argc, const char **argv, FlangMain main, void *userData);

typedef struct FlangJobs {
  /// Is called, in a forked process, for each "flang -fc1" job.
  FlangMain runFrontEnd;
  /// May replace a link command with words that outlive the driver. Returns
  /// false, having said why, if no job should run.
  bool (*editLink)(const char *triple, FlangCommand *link, void *userData);
  void *userData;
} FlangJobs;

/// Does what the driver at the path `command.words[0]` would.
int flangRunDriver(FlangCommand command, FlangJobs jobs);

#ifdef __cplusplus
}
#endif
#endif
