// Compares C's layout of a type with that of a plain LLVM struct of its fields.
#ifndef FIRABI_COMPAREWITHLLVMLAYOUT_H
#define FIRABI_COMPAREWITHLLVMLAYOUT_H

#include "TypeInfo.h"

/// Fills in `plain` for an array or a record that C has laid out.
void abiFindPlainLayout(FirabiType *type);

#endif
