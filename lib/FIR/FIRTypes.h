// A C API for FIR's types, which have none.
#ifndef FIRABI_FIRTYPES_H
#define FIRABI_FIRTYPES_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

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
MlirType firSequenceTypeGet(MlirType element, int64_t extent);

bool firTypeIsAVector(MlirType type);
uint64_t firVectorTypeGetLength(MlirType type);
MlirType firVectorTypeGetElement(MlirType type);

bool firTypeIsACharacter(MlirType type);
unsigned firCharacterTypeGetKind(MlirType type);
int64_t firCharacterTypeGetLength(MlirType type);
MlirType firCharacterTypeGet(MlirContext context, unsigned kind,
                             int64_t length);

bool firTypeIsALogical(MlirType type);
unsigned firLogicalTypeGetKind(MlirType type);

bool firTypeIsAnInteger(MlirType type);
unsigned firIntegerTypeGetKind(MlirType type);

bool firTypeIsABoxChar(MlirType type);
MlirType firBoxCharTypeGetElement(MlirType type);

/// !fir.box or !fir.class.
bool firTypeIsADescriptor(MlirType type);
MlirType firBoxTypeGet(MlirType element);
bool firTypeIsABoxProc(MlirType type);
bool firTypeIsACharacterProcedureTuple(MlirType type);

/// !fir.ref, !fir.ptr, !fir.heap, !fir.llvm_ptr, !fir.tdesc or !llvm.ptr.
bool firTypeIsAnAddress(MlirType type);
/// What an address or a descriptor refers to; null for any other type.
MlirType firTypeGetPointee(MlirType type);
bool firTypeIsVolatile(MlirType type);
MlirType firReferenceTypeGet(MlirType element);

/// A struct or an array of the LLVM dialect.
bool firTypeIsAnLLVMAggregate(MlirType type);
MlirType firLLVMArrayTypeGet(MlirType element, uint64_t length);
uint64_t firLLVMArrayTypeGetLength(MlirType type);
bool firLLVMFunctionTypeIsVariadic(MlirType type);

/// Whether a fir.proc_attrs attribute, which may be null, holds bind_c.
bool firProcedureFlagsHaveBindC(MlirAttribute flags);
bool firProcedureFlagsHaveElemental(MlirAttribute flags);

#ifdef __cplusplus
}
#endif

#endif
