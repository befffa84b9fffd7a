// Work that is done in another process.
#ifndef FIRABI_PROCESS_H
#define FIRABI_PROCESS_H

#include "Files.h"
#include "Words.h"

/// Calls `work` in a forked process, with a private folder that is removed
/// however that process ends. Returns its exit status.
int runWithFolder(Task *task, int (*work)(const char *folder, void *userData),
                  void *userData);

/// Runs a program and reads its standard output, which the caller frees. Says
/// why if it fails.
bool readOutput(Task *task, const Words *command, Text *output);

#endif
