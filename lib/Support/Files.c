#include "Files.h"

#include <errno.h>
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
