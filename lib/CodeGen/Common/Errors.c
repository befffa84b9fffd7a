#include "Errors.h"

#include <stdarg.h>
#include <stdio.h>

void *abiFail(FirabiError *error, FirabiStatus status, const char *format,
              ...) {
  if (!error)
    return NULL;
  FirabiError fresh = {.status = status};
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
  va_end(arguments);
  *error = fresh;
  return NULL;
}

void *abiFailOutOfMemory(FirabiError *error) {
  return abiFail(error, FIRABI_OUT_OF_MEMORY, "out of memory");
}

void *abiLocateError(FirabiError *error, const char *format, ...) {
  if (!error)
    return NULL;
  char place[sizeof error->message];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(place, sizeof place, format, arguments);
  va_end(arguments);
  return abiFail(error, error->status, "%s: %s", place, error->message);
}
