// The text form of `firabi explain`.
#ifndef FIRABI_EXPLAIN_H
#define FIRABI_EXPLAIN_H

#include "Json.h"

void printExplanation(Task *task, const json_t *report);

#endif
