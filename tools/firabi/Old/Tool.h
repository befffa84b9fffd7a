// What all three tools share: exit statuses, messages, memory and files.
#ifndef FIRABI_TOOLS_TOOL_H
#define FIRABI_TOOLS_TOOL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

enum { EXIT_USAGE = 2 };

/// Each tool defines it.
extern const char toolName[];

/// Prints "tool: error: ...", and returns false.
__attribute__((format(printf, 1, 2))) bool fail(const char *format, ...);

/// The same, with a pointer to --help; returns EXIT_USAGE.
__attribute__((format(printf, 1, 2))) int failUsage(const char *format, ...);

/// For what getopt rejects; `status` is what it returned.
int failOption(int status, const char *argument);

/// These end the tool when memory runs out.
void *checkMemory(void *memory);
__attribute__((format(printf, 1, 2))) char *format(const char *format, ...);

/// Replaces `*text`, which may be NULL, with itself, `separator` and `more`.
void append(char **text, const char *separator, const char *more);

/// A copy of `path` that does not depend on the current folder, if it exists.
char *absolutePath(const char *path);

/// Owned bytes, followed by a NUL.
typedef struct Text {
  char *data;
  size_t length;
} Text;

Text readStream(FILE *file);

/// Reads a whole file, or standard input for "-"; says why if it cannot.
bool readFile(const char *path, Text *text);

/// Calls `write` to fill a file, or standard output for "-". A regular file is
/// replaced only once the new one is whole.
bool writeFile(const char *path, void (*write)(FILE *, void *), void *userData);

/// Reports a failed write to standard output.
bool finishOutput(void);

static inline bool startsWith(const char *text, const char *prefix) {
  while (*prefix && *text == *prefix)
    ++text, ++prefix;
  return !*prefix;
}

#endif
