// Describes what a check found, in JSON; docs/schema.json is the schema.
#ifndef FIRABI_CHECKREPORT_H
#define FIRABI_CHECKREPORT_H

#include "Check.h"
#include "Json.h"

json_t *describeCheck(Task *task, const CheckResult *result);

#endif
