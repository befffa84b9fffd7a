// Each architecture's way to spell the stubs that Toolchain.h describes.
#ifndef FIRABI_STUBS_H
#define FIRABI_STUBS_H

#include "Toolchain.h"

extern const Stubs abiX86_64Stubs, abiX86_32Stubs, abiAArch64Stubs, abiArmStubs,
    abiArmLinuxStubs, abiRISCVStubs, abiLoongArchStubs, abiELFv1Stubs,
    abiELFv2Stubs, abiSystemZStubs, abiSparcStubs, abiMipsStubs;

#endif
