// Finds the flang whose intrinsic modules and runtime library the tools use.
#ifndef FIRABI_TOOLS_INSTALLATION_H
#define FIRABI_TOOLS_INSTALLATION_H

#include "Arguments.h"

/// The real path of $FIRABI_FLANG; else of the flang that firabi was built
/// with; else of flang-22 on the PATH. NULL after a message.
char *findFlang(void);

#endif
