// What the tools share: messages, exit statuses and output.
#ifndef FIRABI_TOOLS_TOOL_H
#define FIRABI_TOOLS_TOOL_H

#include "Task.h"

#include <stdio.h>

enum { EXIT_USAGE = 2 };

/// Of the one that is running.
extern const char *toolName;

int firabiMain(int argc, char **argv);
int optMain(int argc, char **argv);
int flangMain(int argc, char **argv);
int findRuntimeMain(int argc, char **argv);

/// It prints messages as compilers do, and ends the tool when memory runs out.
extern const Client toolClient;

/// Prints "tool: error: ...", with a pointer to --help; returns EXIT_USAGE.
__attribute__((format(printf, 1, 2))) int failUsage(const char *format, ...);

/// For what getopt rejects; `status` is what it returned.
int failOption(int status, const char *argument);

/// From now on, input that overflows the stack ends the tool with a message.
/// Aliases and bytecode can nest types without limit, and MLIR recurses.
void catchStackOverflow(void);

/// Calls `write` to fill a file, or standard output for "-". A regular file is
/// replaced only once the new one is whole.
bool writeFile(const char *path, void (*write)(FILE *, void *), void *userData);

/// Reports a failed write to standard output.
bool finishOutput(void);

#endif
