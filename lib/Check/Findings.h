// Gathers findings over all targets, each once.
#ifndef FIRABI_FINDINGS_H
#define FIRABI_FINDINGS_H

#include "Verdict.h"
#include "Words.h"

typedef struct Finding {
  Verdict verdict; ///< Its text is a whole sentence, without the targets.
  const char *name, *symbol;
  size_t argument; ///< From 1; 0 if it is about none.
  Place place;
  Place notePlace;
  const char *note; ///< The other declaration; may be NULL.
  Words targets;    ///< The triples on which it holds.
} Finding;

typedef struct Findings {
  Task *task; ///< It holds them, and all their text.
  Finding *items;
  size_t count;
} Findings;

/// Adds a copy, which holds on `triple`.
void addFinding(Findings *findings, const Finding *finding, const char *triple);

/// Sorts them by place, and merges those that say the same. An error takes the
/// place of the same warning.
void mergeFindings(Findings *findings);

size_t countErrors(const Findings *findings);

/// Such as "layout".
const char *nameOfCode(Code code);
/// One sentence on what it means.
const char *describeCode(Code code);

#endif
