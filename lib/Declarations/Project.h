// The Fortran and C files of a user's project, each with its own options.
#ifndef FIRABI_PROJECT_H
#define FIRABI_PROJECT_H

#include "Choice.h"
#include "Compilers.h"

typedef struct FortranFile {
  const char *path;
  Words options;
  Choice choice;
  bool isWanted; ///< Otherwise it is read only if its modules are needed.
} FortranFile;

/// A translation unit: one source file, or all the headers that were named.
typedef struct CUnit {
  Words files, options;
  bool isSource;
} CUnit;

typedef struct FortranFiles {
  FortranFile *items;
  size_t count;
} FortranFiles;

typedef struct Project {
  FortranFiles fortran;
  struct {
    CUnit *items;
    size_t count;
  } c;
  const char *triple; ///< What its build is for; NULL for the host.
} Project;

/// Each of `headers` is a path, or else a name for #include <>. `build` is
/// compile_commands.json or its folder, or NULL; with `sources`, only those of
/// its Fortran files are wanted. `options` come after a build's own. Says why
/// if it fails.
bool describeProject(Task *task, const Options *options, const Words *sources,
                     const Words *headers, const char *build, Project *project);

#endif
