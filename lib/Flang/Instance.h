// Makes flang's compiler object from a command line.
#ifndef FIRABI_FLANG_INSTANCE_H
#define FIRABI_FLANG_INSTANCE_H

#include "Driver.h"
#include "Hooks.h"

#include "flang/Frontend/CompilerInstance.h"

/// While it lives, it is the process's job, and flang asks its hooks.
struct HookedInstance : Fortran::frontend::CompilerInstance {
  /// `job` is "PATH -fc1 ...".
  HookedInstance(FlangCommand job, FlangHooks *hooks);
  ~HookedInstance();

  bool hasValidOptions;
};

/// The steps on the way from Fortran source to FIR.
constexpr unsigned sourceSteps = FLANG_STEP_SEMANTICS | FLANG_STEP_MODULES |
                                 FLANG_STEP_OFFSETS | FLANG_STEP_DIRECTIVES |
                                 FLANG_STEP_LOWERING;

#endif
