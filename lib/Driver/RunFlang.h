// Does what flang would with a command line, but with firabi's pass, repairs
// and runtimes.
#ifndef FIRABI_RUNFLANG_H
#define FIRABI_RUNFLANG_H

#include "Driver.h"
#include "Task.h"

/// Returns the exit status. `command` has its response files expanded, and
/// `argv` is as it was typed.
int runFlang(Task *task, FlangCommand command, char **argv);

#endif
