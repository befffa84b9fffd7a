#include "ImportTypes.h"

#include "BuiltinTypes.h"
#include "FIRTypes.h"
#include "Inspect.h"
#include "MakeRecord.h"

#include "mlir-c/Dialect/LLVM.h"

#include <stdlib.h>

bool importerInit(Importer *importer, FirabiTarget *target,
                  MlirOperation module, FirabiError *error) {
  MlirStringRef kinds = stringOf(attributeOf(module, "fir.kindmap"));
  *importer = (Importer){
      .target = target,
      .context = firabiTypeContextCreate(target, error),
      .kindMap = firKindMapCreate(mlirOperationGetContext(module), kinds)};
  if (!importer->kindMap)
    return abiFail(error, FIRABI_INVALID,
                   "the module's kind map, '%.*s', is malformed",
                   SPELLED(kinds));
  return importer->context;
}

void importerDestroy(Importer *importer) {
  mapDestroy(&importer->known);
  firKindMapDestroy(importer->kindMap);
  firabiTypeContextDestroy(importer->context);
  firabiTargetDestroy(importer->target);
}

/// 0, which is no kind, for bits that do not fill bytes.
static unsigned bytesOf(unsigned bits) { return bits % 8 ? 0 : bits / 8; }

bool findRealFormat(MlirType type, FirabiScalar *format) {
  switch (mlirTypeIsAFloat(type) ? mlirFloatTypeGetWidth(type) : 0) {
  case 16:
    *format = mlirTypeIsABF16(type) ? FIRABI_SCALAR_BFLOAT : FIRABI_SCALAR_HALF;
    return true;
  case 32:
    *format = FIRABI_SCALAR_FLOAT;
    return true;
  case 64:
    *format = FIRABI_SCALAR_DOUBLE;
    return true;
  case 80:
    *format = FIRABI_SCALAR_X86_FP80;
    return true;
  case 128:
    *format = FIRABI_SCALAR_FP128;
    return true;
  default:
    return false;
  }
}

static bool isPassedAsAddress(MlirType type) {
  return firTypeIsAnAddress(type) || mlirTypeIsAFunction(type) ||
         firTypeIsABoxProc(type);
}

/// PowerPC's __vector_pair and __vector_quad, which C cannot pass by value.
static bool isAccumulator(MlirType vector) {
  MlirType lane = firVectorTypeGetElement(vector);
  return mlirTypeIsAInteger(lane) && mlirIntegerTypeGetWidth(lane) == 1;
}

bool isImportable(MlirType type) {
  FirabiScalar format = FIRABI_SCALAR_FLOAT;
  return firTypeIsARecord(type) || mlirTypeIsAComplex(type) ||
         isPassedAsAddress(type) || mlirTypeIsAInteger(type) ||
         findRealFormat(type, &format) || mlirTypeIsAIndex(type) ||
         firTypeIsADescriptor(type) || firTypeIsABoxChar(type) ||
         firTypeIsALogical(type) || firTypeIsACharacter(type) ||
         firTypeIsAnInteger(type) || firTypeIsASequence(type) ||
         (firTypeIsAVector(type) && !isAccumulator(type)) ||
         mlirTypeIsAVector(type) || firTypeIsACharacterProcedureTuple(type);
}

typedef struct Mapping {
  Importer *importer;
  FirabiError *error;
  MlirType *enclosing; ///< The types being mapped, outermost first.
  unsigned depth;
  bool errorIsLocated; ///< It names the innermost component already.
} Mapping;

static const FirabiType *mapStored(Mapping *mapping, MlirType type);

static MlirType fieldTypeOf(MlirType type, size_t index) {
  return firTypeIsARecord(type) ? firRecordTypeGetField(type, index)
         : mlirTypeIsATuple(type)
             ? mlirTupleTypeGetType(type, (intptr_t)index)
             : mlirLLVMStructTypeGetElementType(type, (intptr_t)index);
}

static const FirabiType *mapFields(Mapping *mapping, MlirType type) {
  bool isRecord = firTypeIsARecord(type);
  bool isStruct = mlirTypeIsALLVMStructType(type);
  if (isStruct && mlirLLVMStructTypeIsOpaque(type))
    return abiFail(mapping->error, FIRABI_INVALID,
                   "an opaque struct has no size");
  size_t count = isRecord   ? firRecordTypeGetNumFields(type)
                 : isStruct ? (size_t)mlirLLVMStructTypeGetNumElementTypes(type)
                            : (size_t)mlirTupleTypeGetNumTypes(type);
  const FirabiType **fields =
      (const FirabiType **)calloc(count + 1, sizeof(FirabiType *));
  if (!fields)
    return abiFailOutOfMemory(mapping->error);
  size_t mapped = 0;
  while (mapped < count &&
         (fields[mapped] = mapStored(mapping, fieldTypeOf(type, mapped))))
    ++mapped;
  const FirabiType *record = NULL;
  if (mapped == count) {
    record = firabiTypeGetRecord(
        mapping->importer->context, fields, count,
        isRecord ? firRecordTypeIsPacked(type)
                 : isStruct && mlirLLVMStructTypeIsPacked(type),
        mapping->error);
  } else if (isRecord && !mapping->errorIsLocated) {
    mapping->errorIsLocated = true;
    MlirStringRef field = firRecordTypeGetFieldName(type, mapped);
    MlirStringRef name = firRecordTypeGetName(type);
    abiLocateError(mapping->error, "component '%.*s' of type '%.*s'",
                   SPELLED(field), SPELLED(name));
  }
  free((void *)fields);
  return record;
}

/// flang keeps the address in a C_PTR as an integer, but to C it is a pointer,
/// and RISC-V and LoongArch do not flatten a record that holds one.
static bool isCPointer(const Importer *importer, MlirType type) {
  MlirStringRef name = firRecordTypeGetName(type);
  return (mlirStringRefEqual(name,
                             str("_QM__fortran_builtinsT__builtin_c_ptr")) ||
          mlirStringRefEqual(
              name, str("_QM__fortran_builtinsT__builtin_c_funptr"))) &&
         firRecordTypeGetNumFields(type) == 1 &&
         mlirTypeIsAInteger(firRecordTypeGetField(type, 0)) &&
         mlirIntegerTypeGetWidth(firRecordTypeGetField(type, 0)) ==
             8 * firabiTargetGetPointerSize(importer->target);
}

static const FirabiType *mapRecord(Mapping *mapping, MlirType type) {
  MlirStringRef name = firRecordTypeGetName(type);
  for (unsigned i = 0; i + 1 < mapping->depth; ++i)
    if (mapping->enclosing[i].ptr == type.ptr)
      return abiFail(mapping->error, FIRABI_INVALID,
                     "type '%.*s' contains itself", SPELLED(name));
  if (firRecordTypeGetNumLengthParameters(type))
    return abiFail(mapping->error, FIRABI_INVALID,
                   "type '%.*s' has length parameters, so its size is dynamic",
                   SPELLED(name));
  if (!isCPointer(mapping->importer, type))
    return mapFields(mapping, type);
  return abiGetPointerRecord(mapping->importer->context, mapping->error);
}

/// The first extent varies fastest, so it makes the innermost array.
static const FirabiType *mapSequence(Mapping *mapping, MlirType type) {
  size_t rank = firSequenceTypeGetRank(type);
  if (!rank)
    return abiFail(mapping->error, FIRABI_INVALID,
                   "an array of assumed rank cannot be passed by value");
  const FirabiType *array = mapStored(mapping, firSequenceTypeGetElement(type));
  for (size_t i = 0; array && i < rank; ++i) {
    int64_t extent = firSequenceTypeGetExtent(type, i);
    if (extent < 0)
      return abiFail(
          mapping->error, FIRABI_INVALID,
          "an array with a dynamic extent cannot be passed by value");
    array = firabiTypeGetArray(mapping->importer->context, array,
                               (uint64_t)extent, mapping->error);
  }
  return array;
}

static const FirabiType *mapCharacter(Mapping *mapping, MlirType type) {
  FirabiTypeContext *context = mapping->importer->context;
  int64_t length = firCharacterTypeGetLength(type);
  if (length < 0)
    return abiFail(
        mapping->error, FIRABI_INVALID,
        "a character with a dynamic length cannot be passed by value");
  const FirabiType *one = firabiTypeGetCharacter(
      context,
      bytesOf(firKindMapGetCharacterBits(mapping->importer->kindMap,
                                         firCharacterTypeGetKind(type))),
      mapping->error);
  return one && length != 1 ? firabiTypeGetArray(context, one, (uint64_t)length,
                                                 mapping->error)
                            : one;
}

static const FirabiType *mapVector(Mapping *mapping, MlirType type) {
  bool isFIR = firTypeIsAVector(type);
  if (!isFIR &&
      (mlirShapedTypeGetRank(type) != 1 || mlirVectorTypeIsScalable(type)))
    return abiFail(mapping->error, FIRABI_INVALID,
                   "a vector must have one fixed dimension");
  const FirabiType *element =
      mapStored(mapping, isFIR ? firVectorTypeGetElement(type)
                               : mlirShapedTypeGetElementType(type));
  uint64_t lanes = isFIR ? firVectorTypeGetLength(type)
                         : (uint64_t)mlirShapedTypeGetDimSize(type, 0);
  if (!isFIR && mlirTypeIsAInteger(mlirShapedTypeGetElementType(type)) &&
      mlirIntegerTypeGetWidth(mlirShapedTypeGetElementType(type)) == 1)
    return abiFail(mapping->error, FIRABI_INVALID,
                   "C has no vectors of single bits");
  return element ? firabiTypeGetVector(mapping->importer->context, element,
                                       lanes, mapping->error)
                 : NULL;
}

static const FirabiType *mapAnew(Mapping *mapping, MlirType type) {
  const Importer *importer = mapping->importer;
  FirabiTypeContext *context = importer->context;
  FirabiError *error = mapping->error;
  if (mapping->depth > 1 && mlirTypeIsALLVMPointerType(type) &&
      mlirLLVMPointerTypeGetAddressSpace(type))
    return abiFail(error, FIRABI_UNSUPPORTED,
                   "it holds a pointer into an address space other than 0");
  if (isPassedAsAddress(type))
    return firabiTypeGetPointer(context);
  if (mlirTypeIsAInteger(type))
    return firabiTypeGetInteger(context, mlirIntegerTypeGetWidth(type),
                                !mlirIntegerTypeIsUnsigned(type), error);
  FirabiScalar format = FIRABI_SCALAR_FLOAT;
  if (findRealFormat(type, &format))
    return abiGetReal(context, format, error);
  if (mlirTypeIsAComplex(type) &&
      findRealFormat(mlirComplexTypeGetElementType(type), &format))
    return abiGetComplex(context, format, error);
  if (mlirTypeIsAIndex(type))
    return firabiTypeGetIndex(context);
  if (firTypeIsAnInteger(type))
    return firabiTypeGetInteger(
        context,
        firKindMapGetIntegerBits(importer->kindMap,
                                 firIntegerTypeGetKind(type)),
        true, error);
  if (firTypeIsALogical(type)) {
    unsigned bits = firKindMapGetLogicalBits(importer->kindMap,
                                             firLogicalTypeGetKind(type));
    return bits == 128 ? firabiTypeGetInteger(context, bits, true, error)
                       : firabiTypeGetLogical(context, bytesOf(bits), error);
  }
  if (firTypeIsACharacter(type))
    return mapCharacter(mapping, type);
  if (firTypeIsARecord(type))
    return mapRecord(mapping, type);
  if (mlirTypeIsATuple(type) || mlirTypeIsALLVMStructType(type))
    return mapFields(mapping, type);
  if (firTypeIsAnLLVMAggregate(type)) {
    const FirabiType *element =
        mapStored(mapping, mlirLLVMArrayTypeGetElementType(type));
    return element ? firabiTypeGetArray(context, element,
                                        firLLVMArrayTypeGetLength(type), error)
                   : NULL;
  }
  if (firTypeIsASequence(type))
    return mapSequence(mapping, type);
  if (firTypeIsAVector(type) || mlirTypeIsAVector(type))
    return mapVector(mapping, type);
  if (firTypeIsADescriptor(type))
    return abiFail(error, FIRABI_INVALID,
                   "a descriptor inside a value has no C equivalent");
  return abiFail(error, FIRABI_INVALID, "this type has no C equivalent");
}

/// Maps a type as it lies in memory.
static const FirabiType *mapStored(Mapping *mapping, MlirType type) {
  Map *known = &mapping->importer->known;
  const FirabiType *mapped = mapGet(known, type.ptr, 0);
  if (mapped)
    return mapped;
  if (mapping->depth > FIRABI_MAX_NESTING)
    return abiFail(mapping->error, FIRABI_INVALID,
                   "the type is nested more than %d levels deep",
                   FIRABI_MAX_NESTING);
  mapping->enclosing[mapping->depth++] = type;
  mapped = mapAnew(mapping, type);
  --mapping->depth;
  if (mapped && !mapPut(known, type.ptr, 0, mapped))
    return abiFailOutOfMemory(mapping->error);
  return mapped;
}

const FirabiType *importType(Importer *importer, MlirType type,
                             FirabiError *error) {
  if (firTypeIsADescriptor(type))
    return firabiTypeGetPointer(importer->context);
  if (firTypeIsABoxChar(type))
    return firabiTypeGetBoxChar(importer->context);
  if (firTypeIsACharacterProcedureTuple(type))
    return firabiTypeGetCharacterProcedure(importer->context);
  MlirType enclosing[FIRABI_MAX_NESTING + 1];
  return mapStored(
      &(Mapping){.importer = importer, .error = error, .enclosing = enclosing},
      type);
}
