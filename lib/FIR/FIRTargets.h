// Triples, features and data layouts, from LLVM.
#ifndef FIRABI_FIRTARGETS_H
#define FIRABI_FIRTARGETS_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Strings are returned as string attributes, which the context owns.
MlirAttribute firGetHostTriple(MlirContext context);
MlirAttribute firNormalizeTriple(MlirContext context, MlirStringRef triple);
/// "+sse2,+avx" and so on; empty for a name that is no x86 processor's.
MlirAttribute firGetX86CPUFeatures(MlirContext context, MlirStringRef cpu);

/// Between "+a,-b" and #llvm.target_features; null for bad or other input.
MlirAttribute firTargetFeaturesGet(MlirContext context, MlirStringRef features);
MlirAttribute firTargetFeaturesGetString(MlirAttribute features);

/// The #dlti.dl_spec of an LLVM data layout string; null if it is malformed.
MlirAttribute firDataLayoutSpecGet(MlirContext context, MlirStringRef layout);
/// The value for a key, a type attribute or a string attribute; or null.
MlirAttribute firDataLayoutSpecLookup(MlirAttribute spec, MlirAttribute key);

/// The value of a flag in an llvm.module_flags operation; or null.
MlirAttribute firModuleFlagsLookup(MlirOperation op, MlirStringRef key);

#ifdef __cplusplus
}
#endif

#endif
