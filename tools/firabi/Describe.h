// Describes one plan and its placement in JSON; docs/schema.json is the schema.
#ifndef FIRABI_DESCRIBE_H
#define FIRABI_DESCRIBE_H

#include "Json.h"
#include "Request.h"
#include "SourceType.h"

typedef struct Subject {
  const char *symbol;
  const SourceType *function; ///< It names the values of the plan.
  bool isC;                   ///< Fields are then named as in C.
} Subject;

/// Adds the members that `format` needs to `report`.
bool describePlan(Subject subject, const FirabiPlan *plan, Format format,
                  json_t *report, FirabiError *error);

/// Takes over `text`. JSON is UTF-8, which a name need not be.
json_t *takeString(char *text);

#endif
