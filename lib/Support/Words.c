#include "Words.h"

#include <stdarg.h>
#include <string.h>

void addWord(Task *task, Words *words, const char *word) {
  APPEND(task, words, word);
}

void addWords(Task *task, Words *words, ...) {
  va_list list;
  va_start(list, words);
  for (const char *next = NULL; (next = va_arg(list, const char *));)
    addWord(task, words, next);
  va_end(list);
}

void addAllWords(Task *task, Words *words, const Words *more) {
  for (size_t i = 0; i < more->count; ++i)
    addWord(task, words, more->items[i]);
}

const char *joinWords(Task *task, const Words *words, const char *separator) {
  size_t size = 1;
  for (size_t i = 0; i < words->count; ++i)
    size += strlen(separator) + strlen(words->items[i]);
  char *text = allocateIn(task, size, 1);
  char *end = text;
  for (size_t i = 0; i < words->count; ++i)
    end = stpcpy(stpcpy(end, i ? separator : ""), words->items[i]);
  return text;
}

bool hasWord(const Words *words, const char *word) {
  return words->count && !strcmp(words->items[findOption(words, word)], word);
}

size_t findOption(const Words *command, const char *option) {
  for (size_t position = command->count; position; --position)
    if (!strcmp(command->items[position - 1], option))
      return position - 1;
  return 0;
}

const char *valueAfter(const Words *command, const char *option) {
  size_t position = findOption(command, option);
  return position && position + 1 < command->count
             ? command->items[position + 1]
             : "";
}

const char *joinedValue(const Words *command, const char *prefix) {
  for (size_t position = command->count; position; --position)
    if (startsWith(command->items[position - 1], prefix))
      return command->items[position - 1] + strlen(prefix);
  return "";
}
