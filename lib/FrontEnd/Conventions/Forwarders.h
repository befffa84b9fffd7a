// Procedures as values: who will call one, and a stand-in that has that
// caller's convention.
#ifndef FIRABI_FORWARDERS_H
#define FIRABI_FORWARDERS_H

#include "Reshape.h"

const char *symbolOf(const Editor *editor, MlirOperation function);

/// Makes a function of flang's convention that calls `function`. Every file
/// gives it the same name, so that pointers to it compare equal.
MlirOperation addForwarder(Editor *editor, const char *name,
                           MlirOperation function, Interface interface);

/// The function whose address `value` is; else null.
MlirOperation functionIn(const Editor *editor, MlirValue value);

/// Builds `value` again, from the address of `symbol`.
MlirValue rebuildAddress(Editor *editor, MlirValue value, const char *symbol);

typedef struct Use {
  MlirOperation op;
  intptr_t operand;
} Use;

typedef struct Uses {
  Use *items;
  size_t count;
} Uses;

/// The operands that may be procedures for flang's runtime or its dispatch.
Uses findRuntimeUses(Editor *editor);

Edit refuseCalleePops;

#endif
