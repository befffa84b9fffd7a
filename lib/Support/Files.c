#include "Files.h"

#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

Text readStream(Task *task, FILE *file) {
  Text text = {0};
  for (size_t capacity = 1 << 16;; capacity *= 2) {
    text.data = checkIn(task, realloc(text.data, capacity + 1));
    text.length +=
        fread(text.data + text.length, 1, capacity - text.length, file);
    if (text.length < capacity)
      break;
  }
  text.data[text.length] = '\0';
  return text;
}

bool readFile(Task *task, const char *path, Text *text) {
  *text = (Text){0};
  bool isNamed = strcmp(path, "-") != 0;
  FILE *file = isNamed ? fopen(path, "rb") : stdin;
  if (!file)
    return failIn(task, "cannot read '%s': %s", path, strerror(errno));
  *text = readStream(task, file);
  bool read = !ferror(file) ||
              failIn(task, "cannot read '%s': %s", path, strerror(errno));
  if (isNamed)
    fclose(file);
  if (!read) {
    free(text->data);
    *text = (Text){0};
  }
  return read;
}

char *absolutePath(Task *task, const char *path) {
  char real[PATH_MAX];
  return formatIn(task, "%s", realpath(path, real) ? real : path);
}

char *pathFrom(Task *task, const char *folder, const char *path) {
  return *path == '/' ? formatIn(task, "%s", path)
                      : formatIn(task, "%s/%s", folder, path);
}

char *pathWithin(Task *task, const char *folder, const char *path) {
  char *real = absolutePath(task, path);
  size_t length = strlen(folder);
  return !strncmp(real, folder, length) && real[length] == '/'
             ? real + length + 1
             : real;
}

static int removeEntry(const char *path, const struct stat *status, int kind,
                       struct FTW *position) {
  (void)status, (void)kind;
  return position->level ? remove(path) : 0;
}

void emptyFolder(const char *folder) {
  nftw(folder, removeEntry, 8, FTW_DEPTH | FTW_PHYS);
}
