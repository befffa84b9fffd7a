// The canonical triple of a target.
#ifndef FIRABI_TARGETNAMES_H
#define FIRABI_TARGETNAMES_H

#include "Triple.h"

/// The system that an architecture's name means by itself.
System abiUsualSystemOf(const Triple *triple);

const char *abiNameOf(const Triple *triple);

#endif
