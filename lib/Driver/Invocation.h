// One command of firabi-flang's.
#ifndef FIRABI_INVOCATION_H
#define FIRABI_INVOCATION_H

#include "Choice.h"

/// It is the user data of FlangJobs.
typedef struct Invocation {
  Task *task;
  /// flang's path and the user's own words, of which the driver does not pass
  /// all on to its jobs.
  Words given;
  Choice choice;
} Invocation;

#endif
