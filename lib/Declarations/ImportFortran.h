// From FIR's types to source types.
#ifndef FIRABI_IMPORTFORTRAN_H
#define FIRABI_IMPORTFORTRAN_H

#include "ImportTypes.h"
#include "SourceType.h"

typedef struct FortranImporter {
  Task *task;
  Importer *importer;
  Map known;
} FortranImporter;

/// Names the parts of `layout`, which was imported from `type`.
const SourceType *nameFortranType(FortranImporter *importer, MlirType type,
                                  const FirabiType *layout);

#endif
