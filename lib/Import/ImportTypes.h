// From MLIR's types to the core's.
#ifndef FIRABI_IMPORTTYPES_H
#define FIRABI_IMPORTTYPES_H

#include "FIRNames.h"
#include "Map.h"
#include "firabi/Type.h"

typedef struct Importer {
  FirabiTarget *target; ///< Owned.
  FirabiTypeContext *context;
  FirKindMap *kindMap;
  Map known;
} Importer;

/// Takes over `target`, even on failure. `module` gives the kind map.
bool importerInit(Importer *importer, FirabiTarget *target,
                  MlirOperation module, FirabiError *error);
void importerDestroy(Importer *importer);

/// Whether importType has a meaning for `type` as an argument or a result.
bool isImportable(MlirType type);
const FirabiType *importType(Importer *importer, MlirType type,
                             FirabiError *error);

/// Whether `type` is a real that Fortran has, and then of which format.
bool findRealFormat(MlirType type, FirabiScalar *format);

#endif
