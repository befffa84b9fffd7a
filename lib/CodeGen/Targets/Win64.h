// Microsoft's convention, which x86-64 and Arm64EC share.
#ifndef FIRABI_WIN64_H
#define FIRABI_WIN64_H

#include "PlanBuilder.h"

/// Gives an x86-64 spec the rules of Windows, as its own or for ms_abi.
void abiAddWin64(TargetSpec *spec, bool isOwn);

void abiClassifyWin64Argument(Planner *planner, const FirabiType *type);

#endif
