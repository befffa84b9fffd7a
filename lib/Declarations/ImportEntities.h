// From what flang's semantics knows of a name to the type that C sees.
#ifndef FIRABI_IMPORTENTITIES_H
#define FIRABI_IMPORTENTITIES_H

#include "Choice.h"
#include "Entity.h"
#include "SourceType.h"

/// For one reading of one file. Destroy `known` after it.
typedef struct EntityImporter {
  Task *task;
  const FirabiTarget *target;
  FirabiTypeContext *types;
  Choice choice;
  bool hasWideReals; ///< -fdefault-real-8 is given.
  const char *given,
      *absolute;    ///< The file, as the user names it and as it is.
  const char *here; ///< The user's folder.
  Map known;
} EntityImporter;

/// A procedure has the arguments that its convention adds, too.
Declaration importEntity(EntityImporter *importer, const FlangEntity *entity);

#endif
