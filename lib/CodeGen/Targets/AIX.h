// AIX's conventions, which both sizes of PowerPC can have.
#ifndef FIRABI_AIX_H
#define FIRABI_AIX_H

#include "TargetSpec.h"

void abiUseAIX(TargetSpec *spec);

#endif
