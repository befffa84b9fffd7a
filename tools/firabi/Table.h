// The text and Markdown forms of `firabi compare`.
#ifndef FIRABI_TABLE_H
#define FIRABI_TABLE_H

#include "Json.h"
#include "Request.h"

void printComparison(Task *task, const json_t *comparison, Format format);

#endif
