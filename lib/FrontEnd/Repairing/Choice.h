// The Fortran convention that a command line chooses.
#ifndef FIRABI_CHOICE_H
#define FIRABI_CHOICE_H

#include "FortranConventions.h"
#include "Words.h"

typedef struct Choice {
  const FirabiFortranConvention *rules;
  FirabiUnderscores underscores;
} Choice;

#define CONVENTION_OPTION "-fconvention="

/// Whether it is one of those that flang does not know.
bool isConventionOption(const char *word);

/// Reads those of a command line, and -f[no-]underscoring. `name` stands for
/// the value of -fconvention, unless it is NULL. Says why if it fails.
bool readChoice(Task *task, const Words *words, const char *name,
                Choice *choice);

static inline bool isForeign(Choice choice) {
  return choice.rules && choice.rules != abiGetConvention(CONVENTION_FLANG);
}

/// Of an external procedure or a COMMON block.
const char *spellSymbol(Task *task, Choice choice, const char *name);

#endif
