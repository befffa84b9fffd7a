#include "Patterns.h"

#include <string.h>

static int lowerCase(char c) {
  return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool abiMatchesAny(const char *word, size_t length, const char *patterns) {
  while (*patterns) {
    size_t i = 0;
    while (i < length && patterns[i] && patterns[i] != ' ' &&
           patterns[i] == lowerCase(word[i]))
      ++i;
    if (patterns[i] == '*' ||
        (i == length && (patterns[i] == ' ' || !patterns[i])))
      return true;
    patterns += strcspn(patterns, " ");
    patterns += *patterns == ' ';
  }
  return false;
}
