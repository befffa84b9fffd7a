// Runs flang's front end with a target's repairs.
#ifndef FIRABI_FRONTEND_H
#define FIRABI_FRONTEND_H

#include "Reader.h"
#include "RepairTable.h"
#include "Words.h"
#include "firabi/Rewrite.h"

static inline FlangCommand commandOf(const Words *words) {
  return (FlangCommand){words->items, words->count};
}

/// The value for the -triple of a job that only reads source.
const char *tripleForReading(const FirabiTarget *target);

/// As flangReadSource, for a job whose -triple is that of `target`. `target` is
/// NULL for the host.
bool readWithRepairs(Task *task, const Words *job, const FirabiTarget *target,
                     FlangReading reading);

/// Runs "PATH -fc1 ...", with firabi's pass. `options->triple` is its -triple,
/// or "".
bool compileWithRepairs(Task *task, const Words *job,
                        const FirabiRewriteOptions *options, Choice choice);

#endif
