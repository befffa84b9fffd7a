#include "FIRTypes.h"

#include "flang/Optimizer/Dialect/FIRAttr.h"
#include "flang/Optimizer/Dialect/FIRDialect.h"
#include "flang/Optimizer/Dialect/FIRType.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Registration.h"
#include "mlir/CAPI/Support.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"

MLIR_DEFINE_CAPI_DIALECT_REGISTRATION(FIR, fir, fir::FIROpsDialect)

MlirDialectHandle firGetDialectHandle(void) {
  return mlirGetDialectHandle__fir__();
}

template <typename... T> static bool is(MlirType type) {
  return mlir::isa<T...>(unwrap(type));
}

template <typename T> static T as(MlirType type) {
  return mlir::cast<T>(unwrap(type));
}

bool firTypeIsARecord(MlirType type) { return is<fir::RecordType>(type); }

MlirStringRef firRecordTypeGetName(MlirType type) {
  return wrap(as<fir::RecordType>(type).getName());
}

bool firRecordTypeIsPacked(MlirType type) {
  return as<fir::RecordType>(type).isPacked();
}

size_t firRecordTypeGetNumLengthParameters(MlirType type) {
  return as<fir::RecordType>(type).getNumLenParams();
}

size_t firRecordTypeGetNumFields(MlirType type) {
  return as<fir::RecordType>(type).getNumFields();
}

MlirType firRecordTypeGetField(MlirType type, size_t index) {
  return wrap(as<fir::RecordType>(type).getTypeList()[index].second);
}

MlirStringRef firRecordTypeGetFieldName(MlirType type, size_t index) {
  return wrap(as<fir::RecordType>(type).getTypeList()[index].first);
}

bool firTypeIsASequence(MlirType type) { return is<fir::SequenceType>(type); }

size_t firSequenceTypeGetRank(MlirType type) {
  return as<fir::SequenceType>(type).getDimension();
}

int64_t firSequenceTypeGetExtent(MlirType type, size_t dimension) {
  int64_t extent = as<fir::SequenceType>(type).getShape()[dimension];
  return extent == fir::SequenceType::getUnknownExtent() ? FIR_DYNAMIC : extent;
}

MlirType firSequenceTypeGetElement(MlirType type) {
  return wrap(as<fir::SequenceType>(type).getEleTy());
}

bool firTypeIsAVector(MlirType type) { return is<fir::VectorType>(type); }

uint64_t firVectorTypeGetLength(MlirType type) {
  return as<fir::VectorType>(type).getLen();
}

MlirType firVectorTypeGetElement(MlirType type) {
  return wrap(as<fir::VectorType>(type).getEleTy());
}

bool firTypeIsACharacter(MlirType type) { return is<fir::CharacterType>(type); }

unsigned firCharacterTypeGetKind(MlirType type) {
  return as<fir::CharacterType>(type).getFKind();
}

int64_t firCharacterTypeGetLength(MlirType type) {
  auto character = as<fir::CharacterType>(type);
  return character.hasConstantLen() ? character.getLen() : FIR_DYNAMIC;
}

bool firTypeIsALogical(MlirType type) { return is<fir::LogicalType>(type); }

unsigned firLogicalTypeGetKind(MlirType type) {
  return as<fir::LogicalType>(type).getFKind();
}

bool firTypeIsAnInteger(MlirType type) { return is<fir::IntegerType>(type); }

unsigned firIntegerTypeGetKind(MlirType type) {
  return as<fir::IntegerType>(type).getFKind();
}

bool firTypeIsABoxChar(MlirType type) { return is<fir::BoxCharType>(type); }

MlirType firBoxCharTypeGetElement(MlirType type) {
  return wrap(as<fir::BoxCharType>(type).getEleTy());
}

bool firTypeIsADescriptor(MlirType type) { return is<fir::BaseBoxType>(type); }

bool firTypeIsABoxProc(MlirType type) { return is<fir::BoxProcType>(type); }

bool firTypeIsACharacterProcedureTuple(MlirType type) {
  return fir::isCharacterProcedureTuple(unwrap(type));
}

bool firTypeIsAnAddress(MlirType type) {
  return is<fir::ReferenceType, fir::PointerType, fir::HeapType,
            fir::LLVMPointerType, fir::TypeDescType,
            mlir::LLVM::LLVMPointerType>(type);
}

MlirType firTypeGetPointee(MlirType type) {
  return wrap(fir::dyn_cast_ptrOrBoxEleTy(unwrap(type)));
}

bool firTypeIsVolatile(MlirType type) {
  return fir::isa_volatile_type(unwrap(type));
}

MlirType firSequenceTypeGet(MlirType element, int64_t extent) {
  return wrap(fir::SequenceType::get({extent}, unwrap(element)));
}

MlirType firCharacterTypeGet(MlirContext context, unsigned kind,
                             int64_t length) {
  return wrap(fir::CharacterType::get(
      unwrap(context), kind,
      length == FIR_DYNAMIC ? fir::CharacterType::unknownLen() : length));
}

MlirType firBoxTypeGet(MlirType element) {
  return wrap(fir::BoxType::get(unwrap(element)));
}

MlirType firReferenceTypeGet(MlirType element) {
  return wrap(fir::ReferenceType::get(unwrap(element)));
}

MlirType firLLVMArrayTypeGet(MlirType element, uint64_t length) {
  return wrap(mlir::LLVM::LLVMArrayType::get(unwrap(element), length));
}

bool firTypeIsAnLLVMAggregate(MlirType type) {
  return is<mlir::LLVM::LLVMStructType, mlir::LLVM::LLVMArrayType>(type);
}

uint64_t firLLVMArrayTypeGetLength(MlirType type) {
  return as<mlir::LLVM::LLVMArrayType>(type).getNumElements();
}

bool firLLVMFunctionTypeIsVariadic(MlirType type) {
  return as<mlir::LLVM::LLVMFunctionType>(type).isVarArg();
}

static bool haveFlag(MlirAttribute flags, fir::FortranProcedureFlagsEnum flag) {
  auto attribute =
      mlir::dyn_cast_if_present<fir::FortranProcedureFlagsEnumAttr>(
          unwrap(flags));
  return attribute && bitEnumContainsAny(attribute.getValue(), flag);
}

bool firProcedureFlagsHaveBindC(MlirAttribute flags) {
  return haveFlag(flags, fir::FortranProcedureFlagsEnum::bind_c);
}

bool firProcedureFlagsHaveElemental(MlirAttribute flags) {
  return haveFlag(flags, fir::FortranProcedureFlagsEnum::elemental);
}
