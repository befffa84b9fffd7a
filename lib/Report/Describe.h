// Describes a function's plan and its placement in JSON; docs/schema.json is
// the schema.
#ifndef FIRABI_DESCRIBE_H
#define FIRABI_DESCRIBE_H

#include "Json.h"
#include "ReportJob.h"
#include "SourceType.h"

/// The names of the hidden arguments for a result.
#define RESULT_ADDRESS "result address"
#define RESULT_LENGTH "result length"

typedef struct Subject {
  Declaration function; ///< Its type names the values of the plan.
  const char *symbol;
  bool isC; ///< Fields are then named as in C.
  /// One for each argument, or NULL. A length or a presence is then shown as a
  /// piece of its dummy.
  const FirabiArgument *purposes;
} Subject;

/// Takes over `plan`. If that is NULL, `error` says why. A function that cannot
/// be described gets an "error" member.
json_t *describeFunction(Task *task, const ReportJob *job, Subject subject,
                         FirabiPlan *plan, FirabiError *error);

/// The report on one target. It takes over `functions`.
json_t *describeTarget(Task *task, const FirabiTarget *target,
                       json_t *functions);

#endif
