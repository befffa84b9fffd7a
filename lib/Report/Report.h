// What `firabi explain` and `firabi compare` find, in JSON. Every output format
// is drawn from this one description, whose schema is docs/schema.json.
#ifndef FIRABI_REPORT_H
#define FIRABI_REPORT_H

#include "Json.h"
#include "ReportJob.h"

/// `triple` may be NULL. A function that cannot be described gets an "error"
/// member, and the task is told. Returns NULL, having said why, if none can be.
json_t *explainInput(Task *task, const ReportJob *job, const char *triple);

/// Compares each triple, which may be NULL, under each of `count` choices. NULL
/// after a message.
json_t *compareTargets(Task *task, const ReportJob *job, const Words *triples,
                       const Choice *choices, size_t count);

/// How many functions of an explanation have an error.
size_t countRefusals(const json_t *report);

#endif
