// Gives an internal procedure and its host link one address, with no code made
// at run time.
//
// A module has a pool for each signature: a table of (link, procedure) entries,
// a dispatcher that calls the entry of a given number, and one stub for each
// number, whose address is the closure. A host's entries are released when it
// returns, so recursion and threads both work.
#ifndef FIRABI_CLOSURES_H
#define FIRABI_CLOSURES_H

#include "Editor.h"

/// The pools of one module, and the types of link that each has held.
typedef struct Closures {
  struct PoolUse *items;
  size_t count, numPools;
} Closures;

/// Builds what finds or takes the entry for `code`, the address of `procedure`,
/// and `link`. Returns its stub's address, as a word.
MlirValue takeClosure(Editor *editor, Closures *closures,
                      MlirOperation procedure, MlirValue code, MlirValue link);

/// Makes each function that allocates a link release its entries on return.
void releaseInHosts(Editor *editor, const Closures *closures);

#endif
