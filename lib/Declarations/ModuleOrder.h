// Orders Fortran files so that each module comes before its uses.
#ifndef FIRABI_MODULEORDER_H
#define FIRABI_MODULEORDER_H

#include "Compilers.h"

/// Fills `order` with an index for each of the `sources`. Says why if
/// one cannot be preprocessed. Files in a circle are left for flang to refuse.
bool orderByModules(Task *task, const Compilers *compilers,
                    const Words *sources, const char *triple, size_t *order);

#endif
