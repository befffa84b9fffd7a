// Makes flang's compiler object from a command line.
#ifndef FIRABI_FLANG_INSTANCE_H
#define FIRABI_FLANG_INSTANCE_H

#include "Driver.h"
#include "TargetFacts.h"

#include "flang/Frontend/CompilerInstance.h"

/// `job` is "PATH -fc1 ...". `facts` may be NULL. Returns false after reporting
/// a bad option.
bool flangSetUpInstance(Fortran::frontend::CompilerInstance &instance,
                        FlangCommand job, const FlangTargetFacts *facts);

#endif
