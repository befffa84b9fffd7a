// What MLIR's C API lacks for operations, blocks and attributes.
#ifndef FIRABI_FIROPERATIONS_H
#define FIRABI_FIROPERATIONS_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Inserts before `before`, or at the end of `block`, an operation with the
/// name and attributes of `model`. Unlike mlirOperationCreate, it looks nothing
/// up.
MlirOperation
firBlockInsertOperationLike(MlirBlock block, MlirOperation before,
                            MlirOperation model, MlirLocation location,
                            size_t numResults, const MlirType *results,
                            size_t numOperands, const MlirValue *operands);

/// Calls `visit`, in the order of the text, for each operation inside `op` that
/// has one of `count` names, and looks inside it if `visit` returns true. The
/// rest cost a fifth of what they do in mlirOperationWalk.
void firOperationVisitNamed(MlirOperation op, const MlirIdentifier *names,
                            size_t count,
                            bool (*visit)(MlirOperation op, size_t name,
                                          void *userData),
                            void *userData);

/// Inside `op`, gives each reference to a symbol the name that `rename`
/// returns, unless that is empty. It takes one walk, however many names change.
void firOperationRenameReferences(MlirOperation op,
                                  MlirStringRef (*rename)(MlirStringRef name,
                                                          void *userData),
                                  void *userData);

/// Both are true where the effects of an operation are unknown.
bool firOperationMayWrite(MlirOperation op);
bool firOperationMayTouchMemory(MlirOperation op);

/// Parses and verifies text or bytecode, which a NUL must follow. `name` is the
/// file that locations name.
MlirModule firModuleParse(MlirContext context, MlirStringRef source,
                          MlirStringRef name);

/// Unlike mlirOperationPrintWithFlags, it calls back with large chunks.
void firOperationPrint(MlirOperation op, MlirOpPrintingFlags flags,
                       MlirStringCallback callback, void *userData);

void firEmitWarning(MlirLocation location, const char *message);

/// One function of flang's can print as megabytes.
void firContextOmitOperationsFromDiagnostics(MlirContext context);

/// Whether a fir.load or a fir.store is nontemporal, or in an access group.
bool firAccessHasHints(MlirOperation op);

/// In linear time, which erasing them one by one is not.
void firBlockEraseArguments(MlirBlock block, size_t first, size_t count);

/// The bits of an integer or float attribute, if it has at most 64.
bool firAttributeGetBits(MlirAttribute attribute, uint64_t *bits);
MlirAttribute firAttributeGetFromBits(MlirType type, uint64_t bits);

#ifdef __cplusplus
}
#endif

#endif
