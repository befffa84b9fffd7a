#include "DialectTypes.h"

#include "RecordAsLLVMStruct.h"

#include "mlir-c/Dialect/LLVM.h"

#include <stdlib.h>

static MlirType elementType(const Builder *builder, unsigned scalar,
                            uint64_t bits, uint64_t lanes) {
  MlirContext context = builder->context;
  MlirType type = builder->pointer;
  if (scalar == FIRABI_SCALAR_INTEGER)
    type = integerType(builder, bits);
  else if (scalar == FIRABI_SCALAR_FLOAT)
    type = mlirF32TypeGet(context);
  else if (scalar == FIRABI_SCALAR_DOUBLE)
    type = mlirF64TypeGet(context);
  else if (scalar == FIRABI_SCALAR_HALF)
    type = mlirF16TypeGet(context);
  else if (scalar == FIRABI_SCALAR_BFLOAT)
    type = mlirBF16TypeGet(context);
  else if (scalar !=
           FIRABI_SCALAR_POINTER) // The C API has no getter for these.
    type = mlirTypeParseGet(
        context, str(scalar == FIRABI_SCALAR_FP128 ? "f128" : "f80"));
  int64_t shape = (int64_t)lanes;
  return lanes ? mlirVectorTypeGet(1, &shape, type) : type;
}

MlirType rwMemberType(const Builder *builder, Member member) {
  return elementType(builder, member.scalar, member.bits, member.lanes);
}

static MlirType structOfFields(const Builder *builder, Map *aggregates,
                               const FirabiType *type) {
  // Padding may come before each field, and after the last.
  MlirType *fields = malloc((2 * type->numMembers + 1) * sizeof *fields);
  intptr_t count = 0;
  bool made = fields;
  for (LLVMField field = {0}; made && abiNextLLVMField(type, &field);)
    made = (fields[count++] = rwLLVMType(builder, aggregates, field.type)).ptr;
  MlirType result = made
                        ? mlirLLVMStructTypeLiteralGet(builder->context, count,
                                                       fields, type->llvmPacked)
                        : (MlirType){0};
  free(fields);
  return result;
}

static MlirType aggregateType(const Builder *builder, Map *aggregates,
                              const FirabiType *type) {
  MlirType made = {mapGet(aggregates, type, 0)};
  if (made.ptr)
    return made;
  if (isArray(type)) {
    made = rwLLVMType(builder, aggregates, llvmInMemory(type->element));
    made = made.ptr ? firLLVMArrayTypeGet(made, type->numMembers) : made;
  } else {
    made = structOfFields(builder, aggregates, type);
  }
  return mapPut(aggregates, type, 0, made.ptr) ? made : (MlirType){0};
}

static MlirType structOfElements(const Builder *builder, MlirType element,
                                 uint32_t count) {
  MlirType *fields = malloc(count * sizeof *fields);
  if (!fields)
    return (MlirType){0};
  for (uint32_t i = 0; i < count; ++i)
    fields[i] = element;
  MlirType result =
      mlirLLVMStructTypeLiteralGet(builder->context, count, fields, false);
  free(fields);
  return result;
}

MlirType rwLLVMType(const Builder *builder, Map *aggregates, LLVMType type) {
  if (type.aggregate)
    return aggregateType(builder, aggregates, type.aggregate);
  MlirType element = elementType(builder, type.scalar, type.bits, type.lanes);
  if (type.shape == FIRABI_SHAPE_STRUCT)
    return structOfElements(builder, element, type.count);
  return type.shape == FIRABI_SHAPE_ARRAY
             ? firLLVMArrayTypeGet(element, type.count)
             : element;
}
