#include "Task.h"

#include "Arithmetic.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void *checkIn(const Task *task, void *memory) {
  while (!memory)
    task->client->runOutOfMemory();
  return memory;
}

void *allocateIn(Task *task, size_t count, size_t size) {
  return checkIn(task, arenaAllocate(&task->arena, count, size));
}

/// An array is full when its count is a power of two, but for a last item of
/// zeros.
void *growIn(Task *task, void *items, size_t count, size_t size) {
  if (items && !isPowerOfTwo(count))
    return items;
  void *larger = allocateIn(task, maxOf(2 * count, 1) + 1, size);
  return items ? memcpy(larger, items, count * size) : larger;
}

static char *formatList(Task *task, const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
  char *text = allocateIn(task, size, 1);
  vsnprintf(text, size, format, again);
  va_end(again);
  return text;
}

char *formatIn(Task *task, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = formatList(task, format, arguments);
  va_end(arguments);
  return text;
}

void tellAt(Task *task, Severity severity, Place place, const char *format,
            ...) {
  va_list arguments;
  va_start(arguments, format);
  task->client->tell(severity, place, formatList(task, format, arguments));
  va_end(arguments);
}

bool failIn(Task *task, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  task->client->tell(SEVERITY_ERROR, (Place){0},
                     formatList(task, format, arguments));
  va_end(arguments);
  return false;
}
