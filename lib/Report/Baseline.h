// A baseline: the findings that a project already knows of. It names each by
// what it is about, and so outlasts moved lines and reworded messages.
#ifndef FIRABI_BASELINE_H
#define FIRABI_BASELINE_H

#include "Check.h"
#include "Json.h"

json_t *describeBaseline(Task *task, const CheckResult *result);

/// Returns NULL, having said why, if `path` holds no baseline.
json_t *readBaseline(Task *task, const char *path);

/// Takes away the findings that it has.
void applyBaseline(Task *task, const json_t *baseline, CheckResult *result);

#endif
