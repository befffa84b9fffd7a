// The registers and stack slots that 32-bit x86 gives the pieces of a plan.
#ifndef FIRABI_X86_32SLOTS_H
#define FIRABI_X86_32SLOTS_H

#include "SlotBuilder.h"

extern const Locator abiX86_32Locator;

#endif
