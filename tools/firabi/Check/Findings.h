// Gathers findings over all targets, each once, and prints them.
#ifndef FIRABI_FINDINGS_H
#define FIRABI_FINDINGS_H

#include "Json.h"
#include "Verdict.h"

typedef struct Finding {
  Verdict verdict; ///< Its text is a whole sentence, without the targets.
  const char *name, *symbol;
  size_t argument; ///< From 1; 0 if it is about none.
  Place place;
  Place notePlace;
  const char *note; ///< The other declaration; may be NULL.
} Finding;

/// `findings` is a JSON object. An error takes the place of the same warning.
void addFinding(json_t *findings, const Finding *finding, const char *triple);

/// Prints the JSON of a check as a compiler would.
void printCheck(const json_t *check);

#endif
