// A C API for "flang -fc1".
#ifndef FIRABI_FLANG_JOB_H
#define FIRABI_FLANG_JOB_H

#include "Driver.h"
#include "Hooks.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Runs "PATH -fc1 ...", with the intrinsic modules of the flang at PATH.
/// flang keeps its options in globals, so a process can do this only once.
bool flangRunJob(FlangCommand job, FlangHooks *hooks);

#ifdef __cplusplus
}
#endif
#endif
