// A C API for flang's driver, which turns a command line into jobs.
#ifndef FIRABI_FLANG_DRIVER_H
#define FIRABI_FLANG_DRIVER_H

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

/// Does what the driver at the path `command.words[0]` would, except that each
/// "flang -fc1" job is a call of `frontEnd` in a forked process.
int flangRunDriver(FlangCommand command, FlangMain frontEnd, void *userData);

#ifdef __cplusplus
}
#endif
#endif
