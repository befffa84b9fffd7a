// Turns the command that flang's driver makes for wasm-ld into one that links a
// Fortran program.
#ifndef FIRABI_WASMLINK_H
#define FIRABI_WASMLINK_H

#include "Words.h"
#include "firabi/Target.h"

bool isWasmLink(const Words *link);

/// Options of the link that flang's driver does not know.
bool isWASIOption(const char *word);
bool isEmscriptenOption(const char *word);

/// `given` is the user's own command.
void editWasmLink(Task *task, const Words *given, const FirabiTarget *target,
                  Words *link);

#endif
