#include "Arguments.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

void addArgument(Arguments *arguments, const char *argument) {
  arguments->items = (char **)checkMemory(realloc(
      (void *)arguments->items, (arguments->count + 2) * sizeof(char *)));
  arguments->items[arguments->count++] = checkMemory(strdup(argument));
  arguments->items[arguments->count] = NULL;
}

void addArguments(Arguments *arguments, ...) {
  va_list list;
  va_start(list, arguments);
  for (const char *next = NULL; (next = va_arg(list, const char *));)
    addArgument(arguments, next);
  va_end(list);
}

void destroyArguments(Arguments *arguments) {
  for (size_t i = 0; i < arguments->count; ++i)
    free(arguments->items[i]);
  free((void *)arguments->items);
  *arguments = (Arguments){0};
}

size_t findOption(const Arguments *command, const char *option) {
  for (size_t position = command->count; position; --position)
    if (!strcmp(command->items[position - 1], option))
      return position - 1;
  return 0;
}

const char *valueAfter(const Arguments *command, const char *option) {
  size_t position = findOption(command, option);
  return position && position + 1 < command->count
             ? command->items[position + 1]
             : "";
}

const char *joinedValue(const Arguments *command, const char *prefix) {
  for (size_t position = command->count; position; --position)
    if (startsWith(command->items[position - 1], prefix))
      return command->items[position - 1] + strlen(prefix);
  return "";
}
