// From clang's types to source types.
#ifndef FIRABI_IMPORTC_H
#define FIRABI_IMPORTC_H

#include "ClangAST.h"
#include "Map.h"
#include "SourceType.h"

typedef struct CImporter {
  Task *task;
  ClangUnit *unit;
  FirabiTypeContext *types;
  bool hasRegparm; ///< Elsewhere, clang takes the attribute and does nothing.
  Map known;
  /// Types to import: those that others hold by value, and then the targets of
  /// pointers, which may hold by value what holds the pointer.
  struct Pending *held, *pointedTo;
} CImporter;

/// A function, a variable or a type. Its type is whole, behind every pointer
/// too. Each type is imported once, without recursion.
Declaration importCDeclaration(CImporter *importer, const ClangName *name);

Place placeInHeader(ClangPlace place);

#endif
