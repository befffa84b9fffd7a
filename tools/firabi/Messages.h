// The text form of `firabi check`: findings, as a compiler would print them.
#ifndef FIRABI_MESSAGES_H
#define FIRABI_MESSAGES_H

#include "Json.h"

void printCheck(Task *task, const json_t *check);

#endif
