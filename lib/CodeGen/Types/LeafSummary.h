// The bounded summary of a type's leaves.
#ifndef FIRABI_LEAFSUMMARY_H
#define FIRABI_LEAFSUMMARY_H

#include "TypeInfo.h"

/// Makes `type` its own single leaf, using `storage` to say so.
void abiSummarizeLeaf(FirabiType *type, Field *storage);

/// Summarizes the members of `type` into room for min(count, MAX_LEAVES).
void abiSummarizeMembers(FirabiType *type, Field *storage);

#endif
