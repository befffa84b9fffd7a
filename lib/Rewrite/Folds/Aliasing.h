// What an address may refer to, and who else may know it.
#ifndef FIRABI_ALIASING_H
#define FIRABI_ALIASING_H

#include "Rewriter.h"

/// Each check gives up after this many operations, to keep the pass linear.
enum { SEARCH_LIMIT = 256 };

MlirValue rwSkipDeclarations(const Rewriter *rewriter, MlirValue address);

/// Whether `op` may change the bytes at `address`.
bool rwMayClobber(const Rewriter *rewriter, MlirOperation op,
                  MlirValue address);
bool rwMayTouchMemory(const Rewriter *rewriter, MlirOperation op);

/// Whether `address` is in a local variable that no callee can reach.
bool rwIsPrivateVariable(const Rewriter *rewriter, MlirValue address);

/// flang's alias tags say that a local variable overlaps no dummy argument of
/// its function. The caller's memory may: a second, inlined call can read it.
void rwDropAliasTags(const Rewriter *rewriter, MlirValue address);

#endif
