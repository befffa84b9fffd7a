// A C API for the FIR dialect, and for the few parts of MLIR and LLVM that have
// none. Accessors only: every decision is made in C.
#ifndef FIRABI_FIR_FIR_H
#define FIRABI_FIR_FIR_H

#include "mlir-c/IR.h"
#include "mlir-c/Pass.h"

#ifdef __cplusplus
extern "C" {
#endif

//===-- Dialects.cpp ------------------------------------------------------===//

/// flang's own dialects, and its extensions of MLIR's.
void firRegisterDialects(MlirDialectRegistry registry);

//===-- Passes.cpp --------------------------------------------------------===//

/// Makes flang's passes that create calls or change signatures known by name.
void firRegisterPreparingPasses(void);

/// As flang makes it. Made by name, it would merge blocks, and so turn shapes
/// into block arguments, which flang's later passes cannot take.
MlirPass firCreateAlgebraicSimplification(void);

//===-- Types.cpp ---------------------------------------------------------===//

MlirDialectHandle firGetDialectHandle(void);

/// An extent or a length that is known only at run time.
#define FIR_DYNAMIC (-1)

bool firTypeIsARecord(MlirType type);
MlirStringRef firRecordTypeGetName(MlirType type);
bool firRecordTypeIsPacked(MlirType type);
size_t firRecordTypeGetNumLengthParameters(MlirType type);
size_t firRecordTypeGetNumFields(MlirType type);
MlirType firRecordTypeGetField(MlirType type, size_t index);
MlirStringRef firRecordTypeGetFieldName(MlirType type, size_t index);

bool firTypeIsASequence(MlirType type);
/// 0 for an assumed rank.
size_t firSequenceTypeGetRank(MlirType type);
int64_t firSequenceTypeGetExtent(MlirType type, size_t dimension);
MlirType firSequenceTypeGetElement(MlirType type);

bool firTypeIsAVector(MlirType type);
uint64_t firVectorTypeGetLength(MlirType type);
MlirType firVectorTypeGetElement(MlirType type);

bool firTypeIsACharacter(MlirType type);
unsigned firCharacterTypeGetKind(MlirType type);
int64_t firCharacterTypeGetLength(MlirType type);

bool firTypeIsALogical(MlirType type);
unsigned firLogicalTypeGetKind(MlirType type);

bool firTypeIsAnInteger(MlirType type);
unsigned firIntegerTypeGetKind(MlirType type);

bool firTypeIsABoxChar(MlirType type);
MlirType firBoxCharTypeGetElement(MlirType type);

/// !fir.box or !fir.class.
bool firTypeIsADescriptor(MlirType type);
bool firTypeIsABoxProc(MlirType type);
bool firTypeIsACharacterProcedureTuple(MlirType type);

/// !fir.ref, !fir.ptr, !fir.heap, !fir.llvm_ptr, !fir.tdesc or !llvm.ptr.
bool firTypeIsAnAddress(MlirType type);
/// What an address or a descriptor refers to; null for any other type.
MlirType firTypeGetPointee(MlirType type);
bool firTypeIsVolatile(MlirType type);
MlirType firReferenceTypeGet(MlirType element);

MlirType firLLVMArrayTypeGet(MlirType element, uint64_t length);

/// Whether a fir.proc_attrs attribute, which may be null, holds bind_c.
bool firProcedureFlagsHaveBindC(MlirAttribute flags);

//===-- Operations.cpp ----------------------------------------------------===//

/// Inserts before `before`, or at the end of `block`, an operation with the
/// name and attributes of `model`. Unlike mlirOperationCreate, it looks nothing
/// up.
MlirOperation
firBlockInsertOperationLike(MlirBlock block, MlirOperation before,
                            MlirOperation model, MlirLocation location,
                            size_t numResults, const MlirType *results,
                            size_t numOperands, const MlirValue *operands);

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

/// One function of flang's can print as megabytes.
void firContextOmitOperationsFromDiagnostics(MlirContext context);

/// Whether a fir.load or a fir.store is nontemporal, or in an access group.
bool firAccessHasHints(MlirOperation op);

/// In linear time, which erasing them one by one is not.
void firBlockEraseLeadingArguments(MlirBlock block, size_t count);

/// The bits of an integer or float attribute, if it has at most 64.
bool firAttributeGetBits(MlirAttribute attribute, uint64_t *bits);
MlirAttribute firAttributeGetFromBits(MlirType type, uint64_t bits);

//===-- Targets.cpp -------------------------------------------------------===//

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
