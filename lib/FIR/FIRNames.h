// flang's kind maps and mangled names.
#ifndef FIRABI_FIRNAMES_H
#define FIRABI_FIRNAMES_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// The size in bits that each kind of integer, logical and character has.
typedef struct FirKindMap FirKindMap;

/// NULL if `text`, the value of fir.kindmap, is malformed, or memory runs out.
FirKindMap *firKindMapCreate(MlirContext context, MlirStringRef text);
void firKindMapDestroy(FirKindMap *map);
unsigned firKindMapGetIntegerBits(const FirKindMap *map, unsigned kind);
unsigned firKindMapGetLogicalBits(const FirKindMap *map, unsigned kind);
unsigned firKindMapGetCharacterBits(const FirKindMap *map, unsigned kind);

/// The context owns the strings. Each is empty where a symbol does not have it.
typedef struct FirSourceName {
  MlirStringRef name;
  MlirStringRef host; ///< The innermost procedure that it belongs to.
  bool isGenerated;   ///< By flang, as the main program's is.
} FirSourceName;

FirSourceName firDemangle(MlirContext context, MlirStringRef symbol);

#ifdef __cplusplus
}
#endif

#endif
