// Work that is done in another process.
#ifndef FIRABI_TOOLS_PROCESS_H
#define FIRABI_TOOLS_PROCESS_H

#include "Arguments.h"

/// Calls `work` in a forked process, with a private folder that is removed
/// however that process ends. Returns its exit status.
int runWithFolder(int (*work)(const char *folder, void *userData),
                  void *userData);

/// Runs a program and reads its standard output, which the caller frees. Says
/// why if it fails.
bool readOutput(const Arguments *command, Text *output);

#endif
