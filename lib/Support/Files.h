// Files and their paths.
#ifndef FIRABI_FILES_H
#define FIRABI_FILES_H

#include "Task.h"

#include <stdio.h>

/// Bytes from malloc, followed by a NUL.
typedef struct Text {
  char *data;
  size_t length;
} Text;

Text readStream(Task *task, FILE *file);

/// Reads a whole file, or standard input for "-"; says why if it cannot.
bool readFile(Task *task, const char *path, Text *text);

/// A copy of `path` that does not depend on the current folder, if it exists.
char *absolutePath(Task *task, const char *path);

/// `path` is absolute, or relative to `folder`.
char *pathFrom(Task *task, const char *folder, const char *path);

/// The real path of a file, relative to the real `folder` if it lies there.
char *pathWithin(Task *task, const char *folder, const char *path);

static inline char *shortPath(Task *task, const char *path) {
  return pathWithin(task, absolutePath(task, "."), path);
}

/// Removes all that is in it.
void emptyFolder(const char *folder);

#endif
