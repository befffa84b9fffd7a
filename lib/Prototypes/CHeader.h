// Writes the C header for a project's Fortran declarations.
#ifndef FIRABI_CHEADER_H
#define FIRABI_CHEADER_H

#include "Project.h"

/// The header serves `triples`, or all targets if there are none. It leaves
/// out, with a warning, what C cannot declare. Returns NULL, having said why,
/// if it would be empty or flang rejects a file.
const char *makeHeader(Task *task, const Compilers *compilers,
                       const Project *project, const Words *triples);

#endif
