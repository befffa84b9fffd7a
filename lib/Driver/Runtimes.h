// The runtimes that runtime/targets.txt describes, and where they are
// installed.
#ifndef FIRABI_RUNTIMES_H
#define FIRABI_RUNTIMES_H

#include "Words.h"
#include "firabi/Target.h"

#define RUNTIME_NAME "flang_rt.runtime"
#define RUNTIME_ARCHIVE "lib" RUNTIME_NAME ".a"

typedef struct Runtime {
  const char *triple;
  unsigned revision;
} Runtime;

/// NULL if firabi-add-target has none for the target and its C library.
const Runtime *runtimeFor(const FirabiTarget *target);

/// A path in the tree that this program is installed in, or NULL.
const char *ownPath(Task *task, const char *relative);

/// The folder of our ISO_Fortran_binding.h, which serves every target.
const char *includeFolder(Task *task);

/// The folders that may hold a folder for each target, in the order of search.
Words runtimeRoots(Task *task);

/// The first folder that has the runtime, or NULL.
const char *findInstalled(Task *task, const Runtime *runtime);

/// Whether an earlier release put it there, with a fault that is now mended.
bool isOutdated(Task *task, const Runtime *runtime, const char *folder);

bool folderHolds(Task *task, const char *folder, const char *name);

#endif
