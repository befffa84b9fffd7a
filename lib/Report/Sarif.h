// Restates a check's report in SARIF 2.1.0, which code hosts and editors read.
#ifndef FIRABI_SARIF_H
#define FIRABI_SARIF_H

#include "Json.h"

/// `shortfall` is why the check cannot be trusted to pass, or NULL.
json_t *describeAsSarif(Task *task, const json_t *check, const char *shortfall);

#endif
