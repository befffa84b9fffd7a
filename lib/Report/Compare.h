// Sorts targets into groups that pass a function's values alike.
#ifndef FIRABI_COMPARE_H
#define FIRABI_COMPARE_H

#include "Json.h"

/// Groups the targets that agree, function by function.
json_t *compareReports(Task *task, const json_t *reports, bool byConvention);

#endif
