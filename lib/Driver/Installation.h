// Finds the flang whose intrinsic modules and runtime library the tools use.
#ifndef FIRABI_INSTALLATION_H
#define FIRABI_INSTALLATION_H

#include "Task.h"

/// The real path of $FIRABI_FLANG; else of the flang that firabi was built
/// with; else of that version's flang on the PATH. NULL after a message.
const char *findFlang(Task *task);

#endif
