#include "Choice.h"

#include <string.h>

static const char prefix[] = CONVENTION_OPTION;

bool isConventionOption(const char *word) {
  const char *name = word + (startsWith(word, "-fno-") ? 5 : 2);
  return startsWith(word, prefix) ||
         (startsWith(word, "-f") &&
          (!strcmp(name, "f2c") || !strcmp(name, "second-underscore")));
}

/// 1 if -fNAME comes last, -1 if -fno-NAME does, and 0 if neither is there.
static int switchOf(Task *task, const Words *words, const char *name) {
  size_t on = findOption(words, formatIn(task, "-f%s", name));
  size_t off = findOption(words, formatIn(task, "-fno-%s", name));
  return (on > off) - (off > on);
}

bool readChoice(Task *task, const Words *words, const char *name,
                Choice *choice) {
  int f2c = switchOf(task, words, "f2c");
  int second = switchOf(task, words, "second-underscore");
  const char *given = name;
  for (size_t i = 0; !name && i < words->count; ++i)
    if (startsWith(words->items[i], prefix))
      given = words->items[i] + strlen(prefix);
  name = given ? given : f2c || second ? "gfortran" : "flang";
  if (f2c && (!strcmp(name, "gfortran") || !strcmp(name, "gfortran-f2c")))
    name = f2c > 0 ? "gfortran-f2c" : "gfortran";
  FirabiError error;
  *choice = (Choice){firabiGetFortranConvention(name, &error),
                     switchOf(task, words, "underscoring") < 0
                         ? FIRABI_UNDERSCORES_NONE
                     : second > 0 ? FIRABI_UNDERSCORES_SECOND
                     : second < 0 ? FIRABI_UNDERSCORES_ONE
                                  : FIRABI_UNDERSCORES_USUAL};
  if (!choice->rules)
    return failIn(task, "%s", error.message);
  if (f2c && choice->rules->returnsAsF2C != (f2c > 0))
    return failIn(task, "%s contradicts %s%s", f2c > 0 ? "-ff2c" : "-fno-f2c",
                  prefix, name);
  return second <= 0 || isForeign(*choice) ||
         failIn(task, "-fsecond-underscore contradicts %s%s", prefix, name);
}

static void appendText(const char *text, size_t length, void *symbol) {
  strncat(symbol, text, length);
}

const char *spellSymbol(Task *task, Choice choice, const char *name) {
  char *symbol = allocateIn(task, strlen(name) + sizeof "__BLNK__", 1);
  firabiPrintFortranSymbol(choice.rules, choice.underscores, name, appendText,
                           symbol);
  return symbol;
}
