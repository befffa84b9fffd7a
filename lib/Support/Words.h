// Lists of words, such as command lines.
#ifndef FIRABI_WORDS_H
#define FIRABI_WORDS_H

#include "Task.h"

/// The list is in a task's memory, and ends with NULL once a word is added. It
/// borrows the words themselves.
typedef struct Words {
  const char **items;
  size_t count;
} Words;

void addWord(Task *task, Words *words, const char *word);
/// The arguments end with NULL.
__attribute__((sentinel)) void addWords(Task *task, Words *words, ...);
void addAllWords(Task *task, Words *words, const Words *more);
const char *joinWords(Task *task, const Words *words, const char *separator);

bool hasWord(const Words *words, const char *word);
/// The position of the last `option`, or 0.
size_t findOption(const Words *command, const char *option);
/// The word after the last `option`, or "".
const char *valueAfter(const Words *command, const char *option);
/// The rest of the last word that starts with `prefix`, or "".
const char *joinedValue(const Words *command, const char *prefix);

static inline bool startsWith(const char *text, const char *prefix) {
  while (*prefix && *text == *prefix)
    ++text, ++prefix;
  return !*prefix;
}

#endif
