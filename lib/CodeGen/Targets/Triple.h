// Reads a target triple in any of its spellings.
#ifndef FIRABI_TRIPLE_H
#define FIRABI_TRIPLE_H

#include "Errors.h"
#include "TargetSpec.h"

typedef struct Triple {
  size_t architecture; ///< Its place in ARCHITECTURES.
  const TargetSpec *spec;
  System system;
  bool isBare; ///< Nothing but the architecture.
} Triple;

/// NULL if the first word of `text` is not known.
const TargetSpec *abiParseArchitecture(const char *text);

bool abiParseTriple(const char *text, Triple *triple, FirabiError *error);

#endif
