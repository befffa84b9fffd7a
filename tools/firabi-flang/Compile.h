// One "flang -fc1" job, with firabi's pass.
#ifndef FIRABI_TOOLS_COMPILE_H
#define FIRABI_TOOLS_COMPILE_H

#include "Arguments.h"

/// The user's command without an -mabi that firabi has and flang's driver would
/// reject.
Arguments withoutOwnABI(const Arguments *given);

/// Returns the exit status. `given` points to the user's own Arguments, of
/// which the driver does not pass all on.
int compile(FlangCommand job, void *given);

#endif
