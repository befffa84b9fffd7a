// Reads the BIND(C) entities of several Fortran files, for one target.
#ifndef FIRABI_BINDINGS_H
#define FIRABI_BINDINGS_H

#include "Setting.h"
#include "SourceType.h"

typedef struct Binding {
  Declaration declaration;
  const char *symbol; ///< Its C name.
  bool isDefined;     ///< A procedure whose body is in Fortran.
} Binding;

typedef struct Bindings {
  Binding *items; ///< In the setting's memory.
  size_t count;
} Bindings;

/// Takes the files in an order in which their modules compile. Says why if it
/// fails.
bool readBindings(Setting *setting, const Compilers *compilers,
                  const Words *sources, Bindings *bindings);

#endif
