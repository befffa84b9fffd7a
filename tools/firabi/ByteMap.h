// Draws a record: its fields and padding above, what carries them below.
#ifndef FIRABI_BYTEMAP_H
#define FIRABI_BYTEMAP_H

#include "Json.h"

void printByteMap(Task *task, const json_t *value);

#endif
