// Adds to a link what a cross target needs.
#ifndef FIRABI_LINK_H
#define FIRABI_LINK_H

#include "Driver.h"

/// For FlangJobs.editLink.
bool editLink(const char *triple, FlangCommand *link, void *given);

#endif
