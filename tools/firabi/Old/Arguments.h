// Lists of words, such as command lines.
#ifndef FIRABI_TOOLS_ARGUMENTS_H
#define FIRABI_TOOLS_ARGUMENTS_H

#include "Driver.h"
#include "Tool.h"

/// Owned strings; `items` ends with NULL once one is added.
typedef struct Arguments {
  char **items;
  size_t count;
} Arguments;

void addArgument(Arguments *arguments, const char *argument);
/// The list ends with NULL.
__attribute__((sentinel)) void addArguments(Arguments *arguments, ...);
void destroyArguments(Arguments *arguments);

/// The position of the last `option`, or 0.
size_t findOption(const Arguments *command, const char *option);
/// The word after the last `option`, or "".
const char *valueAfter(const Arguments *command, const char *option);
/// The rest of the last word that starts with `prefix`, or "".
const char *joinedValue(const Arguments *command, const char *prefix);

static inline FlangCommand commandOf(const Arguments *arguments) {
  return (FlangCommand){(const char *const *)arguments->items,
                        arguments->count};
}

#endif
