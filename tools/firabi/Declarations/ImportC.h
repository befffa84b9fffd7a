// From libclang's types to source types.
#ifndef FIRABI_IMPORTC_H
#define FIRABI_IMPORTC_H

#include "Map.h"
#include "SourceType.h"
#include <clang-c/Index.h>

typedef struct CImporter {
  Arena *arena;
  FirabiTypeContext *types;
  Map known;
  struct Pending *pending; ///< Pointers whose targets are still to come.
} CImporter;

/// A function or a variable. Its type is whole, behind every pointer too.
Declaration importCDeclaration(CImporter *importer, CXCursor cursor);

Place placeOfCursor(Arena *arena, CXCursor cursor);

/// Takes over `string`.
const char *keepString(Arena *arena, CXString string);

#endif
