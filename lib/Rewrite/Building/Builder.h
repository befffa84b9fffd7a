// Recognises and creates operations.
#ifndef FIRABI_BUILDER_H
#define FIRABI_BUILDER_H

#include "FIROperations.h"
#include "FIRTypes.h"
#include "Inspect.h"
#include "Map.h"
#include "OpKinds.h"

typedef struct Position {
  MlirLocation location;
  MlirBlock block;
  MlirOperation before; ///< Null at the end of the block.
} Position;

typedef struct Builder {
  MlirContext context;
  MlirIdentifier names[NUM_OP_KINDS];
  Map kinds; ///< From a name.
  /// From its two attributes to an operation that new ones are copied from.
  Map models[NUM_OP_KINDS];
  MlirBlock modelOwner;
  MlirType pointer; ///< !llvm.ptr
  /// Made when first needed: looking them up each time would dominate a load.
  MlirAttribute byteType, alignments[65], smallOffsets[65];
  MlirAttribute smallPositions[16], smallCoordinates[16];
  Map constants; ///< From a type and bits to their attribute.
  Position at;
  bool avoidsFIR; ///< It builds only what MLIR itself has.
} Builder;

bool rwBuilderInit(Builder *builder, MlirContext context);
void rwBuilderDestroy(Builder *builder);

/// OP_OTHER for a null operation too.
OpKind rwKindOf(const Builder *builder, MlirOperation op);

static inline bool isDefinedBy(const Builder *builder, MlirValue value,
                               OpKind kind) {
  return rwKindOf(builder, definitionOf(value)) == kind;
}

static inline void insertBefore(Builder *builder, MlirOperation op) {
  builder->at.location = mlirOperationGetLocation(op);
  builder->at.block = mlirOperationGetBlock(op);
  builder->at.before = op;
}

static inline void insertAfter(Builder *builder, MlirOperation op) {
  insertBefore(builder, op);
  builder->at.before = mlirOperationGetNextInBlock(op);
}

static inline MlirType integerType(const Builder *builder, uint64_t bits) {
  return mlirIntegerTypeGet(builder->context, (unsigned)bits);
}

static inline MlirAttribute integerAttribute(const Builder *builder,
                                             unsigned bits, uint64_t value) {
  return mlirIntegerAttrGet(integerType(builder, bits), (int64_t)value);
}

static inline MlirNamedAttribute named(const Builder *builder, const char *name,
                                       MlirAttribute value) {
  return (MlirNamedAttribute){mlirIdentifierGet(builder->context, str(name)),
                              value};
}

/// The parts of a new operation. Its lists end at the first null.
typedef struct OpParts {
  MlirType results[3];
  MlirValue operands[3];
  struct {
    const char *name;
    MlirAttribute value;
  } attributes[2];
} OpParts;

/// Inserts an operation, and returns its first result, if it has one.
MlirValue rwBuild(Builder *builder, OpKind kind, const OpParts *parts);
#define BUILD(builder, kind, ...)                                              \
  rwBuild(builder, kind, &(OpParts){__VA_ARGS__})

/// A signless integer or a real with these bits.
MlirValue rwConstant(Builder *builder, MlirType type, uint64_t bits);

/// An empty asm that gives an i32. `operand` may be null.
MlirValue rwEmptyAsm(Builder *builder, const char *constraints,
                     MlirValue operand);

/// A fir.convert or a cast, unless `value` has that type or was converted from
/// it.
MlirValue rwConvert(Builder *builder, MlirValue value, MlirType type);

/// Converts between any two kinds of address, across address spaces too.
MlirValue rwConvertAddress(Builder *builder, MlirValue address, MlirType type);

/// For the LLVM dialect's structs and arrays; `steps` lead to the member.
MlirValue rwInsertMember(Builder *builder, MlirValue aggregate,
                         MlirValue member, const uint32_t *steps, size_t count);
MlirValue rwExtractMember(Builder *builder, MlirValue aggregate, MlirType type,
                          const uint32_t *steps, size_t count);

#endif
