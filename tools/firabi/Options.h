// Reads firabi's command line.
#ifndef FIRABI_OPTIONS_H
#define FIRABI_OPTIONS_H

#include "Request.h"

enum { CONTINUE = -1 };

/// Returns CONTINUE, or the exit status. `words` gets all that is no option.
int parseOptions(int argc, char **argv, Request *request, Words *words);

/// The position of `word` in a list that ends with NULL, in any case; or -1.
int indexOf(const char *word, const char *const *words);

#endif
