// Scans Fortran files, to order them so that each module comes before its uses.
#ifndef FIRABI_MODULEORDER_H
#define FIRABI_MODULEORDER_H

#include "Compilers.h"

typedef struct Unit {
  const char *path; ///< Absolute, but with the user's name for the file itself.
  Compilers compilers;
  bool isWanted;

  // The scan finds the rest.
  bool isScanned;
  bool isPortable; ///< It has no way to learn anything of the target.
  /// If the file has only declarations to include: "f90", or that of its own
  /// source form.
  const char *ending;
  Words defined, used; ///< Modules. A submodule is named "parent:own".
  bool isOrdered;
} Unit;

/// Says why if it cannot be preprocessed.
void scanUnit(Task *task, const char *triple, Unit *unit);

typedef struct Order {
  size_t *items;
  size_t count;
} Order;

/// The indices of the units that are wanted, and of those that they need. Files
/// in a circle are left for flang to refuse.
Order orderByModules(Task *task, Unit *units, size_t count);

#endif
