// What has been learnt of one target's bindings, from the C units so far.
#ifndef FIRABI_SEARCH_H
#define FIRABI_SEARCH_H

#include "Inquiry.h"
#include "Spelling.h"

/// All that has one C name.
typedef struct Symbol {
  const Binding *first; ///< The first with BIND(C); or NULL.
  bool isDefined;       ///< By a body in Fortran.
  bool isVariadic;      ///< In C.
} Symbol;

typedef struct Outcome {
  Symbol *symbol; ///< NULL for a record or a constant.
  bool isCompared;
  bool isSettled;   ///< A namesake agrees with it.
  Findings pending; ///< They stand unless a later unit has a better match.
} Outcome;

typedef struct Search {
  Matcher matcher; ///< Its task lasts as long as the target.
  const Bindings *bindings;
  Findings *findings;
  Outcome *outcomes;   ///< One for each binding.
  Map symbols;         ///< By their interned names.
  Dictionary declared; ///< C's external names.
} Search;

#endif
