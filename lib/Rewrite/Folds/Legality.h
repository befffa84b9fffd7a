// When a value may skip its temporary: one check for each fold. Each returns
// what the fold needs, or null where it is not legal.
#ifndef FIRABI_LEGALITY_H
#define FIRABI_LEGALITY_H

#include "Rewriter.h"

/// The load that gives `value`, if other loads may take its place.
MlirOperation rwFoldableLoad(const Rewriter *rewriter, MlirValue value);

/// The address that `use` stores its value to, if other stores may do it.
MlirValue rwFoldableStore(const Rewriter *rewriter, MlirOpOperand use);

/// The initial value of the constant global that `load` reads.
MlirValue rwConstantBehind(const Rewriter *rewriter, MlirOperation load);

/// The address that `load` reads, if it holds the same bytes when `user` runs.
MlirValue rwUnchangedSource(const Rewriter *rewriter, MlirOperation load,
                            MlirOperation user);

/// The store that is the only use of a call's result, if it may be moved up to
/// just after the call.
MlirOperation rwImmediateStore(const Rewriter *rewriter, MlirOperation call);

/// The local variable that a function's result is loaded from, if the caller's
/// memory may stand in for it throughout the function.
MlirValue rwResultVariable(const Rewriter *rewriter, const Site *site);

/// The local variable that an indirect parameter is copied to on entry, if the
/// parameter's own memory may stand in for it.
MlirValue rwParameterVariable(const Rewriter *rewriter, const Arrival *arrival);

/// Whether `user` runs where, and while, the memory of a parameter can be read.
bool rwSeesParameters(const Rewriter *rewriter, MlirOperation user);

/// Whether pieces that arrived can leave again as they are, as `value`.
bool rwPassesThrough(const Arrival *arrival, const LoweredValue *value);

#endif
