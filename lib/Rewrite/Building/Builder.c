#include "Builder.h"

#include "Members.h"

#include "mlir-c/Dialect/LLVM.h"

#define SPELL(kind, name) [kind] = {name, sizeof(name) - 1},
static const MlirStringRef opNames[NUM_OP_KINDS] = {OPERATIONS(SPELL)};

bool rwBuilderInit(Builder *builder, MlirContext context) {
  *builder = (Builder){.context = context,
                       .modelOwner = mlirBlockCreate(0, NULL, NULL),
                       .pointer = mlirLLVMPointerTypeGet(context, 0)};
  if (!mapReserve(&builder->kinds, 4 * (size_t)NUM_OP_KINDS))
    return false;
  for (size_t kind = OP_OTHER + 1; kind < NUM_OP_KINDS; ++kind) {
    builder->names[kind] = mlirIdentifierGet(context, opNames[kind]);
    mapPut(&builder->kinds, builder->names[kind].ptr, 0, &opNames[kind]);
  }
  return true;
}

void rwBuilderDestroy(Builder *builder) {
  mapDestroy(&builder->kinds);
  mapDestroy(&builder->constants);
  for (size_t kind = 0; kind < NUM_OP_KINDS; ++kind)
    mapDestroy(&builder->models[kind]);
  mlirBlockDestroy(builder->modelOwner);
}

OpKind rwKindOf(const Builder *builder, MlirOperation op) {
  const MlirStringRef *name =
      op.ptr ? mapGet(&builder->kinds, mlirOperationGetName(op).ptr, 0) : NULL;
  return name ? (OpKind)(name - opNames) : OP_OTHER;
}

/// Looking up an operation's name, its attributes' names and their defaults
/// costs more than making it, so that is done once for all that are alike.
static MlirOperation modelFor(Builder *builder, OpKind kind,
                              const OpParts *parts) {
  const void *key =
      parts->attributes[0].name ? parts->attributes[0].value.ptr : opNames;
  uintptr_t tag = (uintptr_t)parts->attributes[1].value.ptr;
  MlirOperation model = {mapGet(&builder->models[kind], key, tag)};
  if (model.ptr)
    return model;
  MlirOperationState state =
      mlirOperationStateGet(opNames[kind], builder->at.location);
  model = mlirOperationCreate(&state);
  for (size_t i = 0;
       i < COUNT_OF(parts->attributes) && parts->attributes[i].name; ++i)
    mlirOperationSetInherentAttributeByName(
        model, str(parts->attributes[i].name), parts->attributes[i].value);
  mlirBlockAppendOwnedOperation(builder->modelOwner, model);
  mapPut(&builder->models[kind], key, tag, model.ptr);
  return model;
}

MlirValue rwBuild(Builder *builder, OpKind kind, const OpParts *parts) {
  size_t numResults = 0;
  while (numResults < COUNT_OF(parts->results) &&
         parts->results[numResults].ptr)
    ++numResults;
  size_t numOperands = 0;
  while (numOperands < COUNT_OF(parts->operands) &&
         parts->operands[numOperands].ptr)
    ++numOperands;
  MlirOperation op = firBlockInsertOperationLike(
      builder->at.block, builder->at.before, modelFor(builder, kind, parts),
      builder->at.location, numResults, parts->results, numOperands,
      parts->operands);
  return numResults ? resultOf(op) : (MlirValue){0};
}

MlirValue rwEmptyAsm(Builder *builder, const char *constraints,
                     MlirValue operand) {
  MlirContext context = builder->context;
  return BUILD(
      builder, OP_LLVM_INLINE_ASM, .results = {integerType(builder, 32)},
      .operands = {operand},
      .attributes = {
          {"asm_string", mlirStringAttrGet(context, str(""))},
          {"constraints", mlirStringAttrGet(context, str(constraints))}});
}

MlirValue rwConstant(Builder *builder, MlirType type, uint64_t bits) {
  bool fitsTag = bits <= UINTPTR_MAX;
  MlirAttribute value = {
      fitsTag ? mapGet(&builder->constants, type.ptr, (uintptr_t)bits) : NULL};
  if (!value.ptr) {
    value = firAttributeGetFromBits(type, bits);
    if (fitsTag)
      mapPut(&builder->constants, type.ptr, (uintptr_t)bits, value.ptr);
  }
  return BUILD(builder, builder->avoidsFIR ? OP_LLVM_CONSTANT : OP_CONSTANT,
               .results = {type}, .attributes = {{"value", value}});
}

static bool isAddress(MlirType type) {
  return firTypeIsAnAddress(type) || mlirTypeIsAFunction(type);
}

MlirValue rwConvert(Builder *builder, MlirValue value, MlirType type) {
  MlirType own = mlirValueGetType(value);
  if (mlirTypeEqual(own, type))
    return value;
  if (isAddress(own) && isDefinedBy(builder, value, OP_CONVERT)) {
    MlirValue source = mlirOperationGetOperand(definitionOf(value), 0);
    if (mlirTypeEqual(mlirValueGetType(source), type) && isAddress(type))
      return source;
  }
  return BUILD(builder, builder->avoidsFIR ? OP_PLACEHOLDER : OP_CONVERT,
               .results = {type}, .operands = {value});
}

static unsigned addressSpaceOf(MlirType type) {
  return mlirTypeIsALLVMPointerType(type)
             ? mlirLLVMPointerTypeGetAddressSpace(type)
             : 0;
}

MlirValue rwConvertAddress(Builder *builder, MlirValue address, MlirType type) {
  unsigned from = addressSpaceOf(mlirValueGetType(address));
  unsigned to = addressSpaceOf(type);
  if (from == to)
    return rwConvert(builder, address, type);
  MlirValue generic =
      from ? BUILD(builder, OP_LLVM_ADDRSPACECAST,
                   .results = {builder->pointer}, .operands = {address})
           : rwConvert(builder, address, builder->pointer);
  return to ? BUILD(builder, OP_LLVM_ADDRSPACECAST, .results = {type},
                    .operands = {generic})
            : rwConvert(builder, generic, type);
}

static MlirAttribute positionOf(Builder *builder, const uint32_t *steps,
                                size_t count) {
  MlirAttribute other = {0};
  MlirAttribute *known =
      count == 1 && *steps < COUNT_OF(builder->smallPositions)
          ? &builder->smallPositions[*steps]
          : &other;
  if (known->ptr)
    return *known;
  int64_t position[MAX_PATH];
  for (size_t i = 0; i < count; ++i)
    position[i] = steps[i];
  return *known =
             mlirDenseI64ArrayGet(builder->context, (intptr_t)count, position);
}

MlirValue rwInsertMember(Builder *builder, MlirValue aggregate,
                         MlirValue member, const uint32_t *steps,
                         size_t count) {
  return BUILD(builder, OP_LLVM_INSERTVALUE,
               .results = {mlirValueGetType(aggregate)},
               .operands = {aggregate, member},
               .attributes = {{"position", positionOf(builder, steps, count)}});
}

MlirValue rwExtractMember(Builder *builder, MlirValue aggregate, MlirType type,
                          const uint32_t *steps, size_t count) {
  return BUILD(builder, OP_LLVM_EXTRACTVALUE, .results = {type},
               .operands = {aggregate},
               .attributes = {{"position", positionOf(builder, steps, count)}});
}
