// Reads the BIND(C) entities of several Fortran files, for one target.
#ifndef FIRABI_BINDINGS_H
#define FIRABI_BINDINGS_H

#include "Request.h"
#include "Setting.h"
#include "SourceType.h"

typedef struct Binding {
  Declaration declaration;
  const char *symbol; ///< Its C name.
  bool isDefined;     ///< A procedure whose body is in Fortran.
} Binding;

typedef struct Bindings {
  Binding *items; ///< The caller frees the array; its contents are in the
                  ///< setting's arena.
  size_t count;
} Bindings;

/// Takes the files in an order in which their modules compile. Says why if it
/// fails.
bool readBindings(const Request *request, const char *triple, Setting *setting,
                  Bindings *bindings);

#endif
