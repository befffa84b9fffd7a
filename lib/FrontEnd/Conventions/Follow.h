// Makes a module of flang's FIR follow the chosen convention.
#ifndef FIRABI_FOLLOW_H
#define FIRABI_FOLLOW_H

#include "Repairer.h"

Edit followConvention;       ///< Follow.c
Edit spellSymbols;           ///< Symbols.c
Repair readVendorAttributes; ///< VendorAttributes.c
Edit noteDLLSymbols;         ///< DLLs.c
Finish setDLLStorage;        ///< DLLs.c

#endif
