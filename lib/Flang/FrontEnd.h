// A C API for "flang -fc1", with another pass in the place of TargetRewrite.
#ifndef FIRABI_FLANG_FRONTEND_H
#define FIRABI_FLANG_FRONTEND_H

#include "Driver.h"
#include "TargetFacts.h"
#include "TargetRewrite.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Runs "PATH -fc1 ...", with the intrinsic modules of the flang at PATH.
/// flang keeps its options in globals, so a process can do this only once.
int flangRunFrontEnd(FlangCommand job, const FlangTargetFacts *facts,
                     FlangPasses passes);

#ifdef __cplusplus
}
#endif
#endif
