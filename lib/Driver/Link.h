// Gives a link the runtime for its target.
#ifndef FIRABI_LINK_H
#define FIRABI_LINK_H

#include "Driver.h"

/// For FlangJobs.editLink; its user data is an Invocation.
bool editLink(const char *triple, FlangCommand *link, void *userData);

#endif
