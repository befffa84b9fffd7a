// Recognises and creates the operations that the pass deals with.
#ifndef FIRABI_REWRITE_BUILDER_H
#define FIRABI_REWRITE_BUILDER_H

#include "Support.h"

/// Those from OP_FUNC_CALL to OP_DISPATCH use a procedure.
#define OPERATIONS(X)                                                          \
  X(OP_MODULE, "builtin.module")                                               \
  X(OP_PLACEHOLDER, "builtin.unrealized_conversion_cast")                      \
  X(OP_FUNC, "func.func")                                                      \
  X(OP_RETURN, "func.return")                                                  \
  X(OP_GPU_MODULE, "gpu.module")                                               \
  X(OP_GPU_FUNC, "gpu.func")                                                   \
  X(OP_GPU_RETURN, "gpu.return")                                               \
  X(OP_FUNC_CALL, "func.call")                                                 \
  X(OP_FUNC_CALL_INDIRECT, "func.call_indirect")                               \
  X(OP_FUNC_CONSTANT, "func.constant")                                         \
  X(OP_GPU_LAUNCH, "gpu.launch_func")                                          \
  X(OP_CUF_LAUNCH, "cuf.kernel_launch")                                        \
  X(OP_CALL, "fir.call")                                                       \
  X(OP_DISPATCH, "fir.dispatch")                                               \
  X(OP_ADDRESS_OF, "fir.address_of")                                           \
  X(OP_GLOBAL, "fir.global")                                                   \
  X(OP_ALLOCA, "fir.alloca")                                                   \
  X(OP_DECLARE, "fir.declare")                                                 \
  X(OP_LOWERED_DECLARE, "fircg.ext_declare")                                   \
  X(OP_LOWERED_ARRAY_COOR, "fircg.ext_array_coor")                             \
  X(OP_COORDINATE_OF, "fir.coordinate_of")                                     \
  X(OP_ARRAY_COOR, "fir.array_coor")                                           \
  X(OP_LOAD, "fir.load")                                                       \
  X(OP_STORE, "fir.store")                                                     \
  X(OP_SAVE_RESULT, "fir.save_result")                                         \
  X(OP_CONVERT, "fir.convert")                                                 \
  X(OP_UNDEFINED, "fir.undefined")                                             \
  X(OP_ZERO_BITS, "fir.zero_bits")                                             \
  X(OP_ABSENT, "fir.absent")                                                   \
  X(OP_STRING_LIT, "fir.string_lit")                                           \
  X(OP_INSERT_VALUE, "fir.insert_value")                                       \
  X(OP_INSERT_ON_RANGE, "fir.insert_on_range")                                 \
  X(OP_EXTRACT_VALUE, "fir.extract_value")                                     \
  X(OP_EMBOXCHAR, "fir.emboxchar")                                             \
  X(OP_UNBOXCHAR, "fir.unboxchar")                                             \
  X(OP_BOXCHAR_LEN, "fir.boxchar_len")                                         \
  X(OP_COMPLEX_CREATE, "complex.create")                                       \
  X(OP_COMPLEX_CONSTANT, "complex.constant")                                   \
  X(OP_CONSTANT, "arith.constant")                                             \
  X(OP_SELECT, "arith.select")                                                 \
  X(OP_LLVM_CONSTANT, "llvm.mlir.constant")                                    \
  X(OP_LLVM_UNDEF, "llvm.mlir.undef")                                          \
  X(OP_LLVM_ALLOCA, "llvm.alloca")                                             \
  X(OP_LLVM_GEP, "llvm.getelementptr")                                         \
  X(OP_LLVM_LOAD, "llvm.load")                                                 \
  X(OP_LLVM_STORE, "llvm.store")                                               \
  X(OP_LLVM_MEMCPY, "llvm.intr.memcpy")                                        \
  X(OP_LLVM_STACKSAVE, "llvm.intr.stacksave")                                  \
  X(OP_LLVM_STACKRESTORE, "llvm.intr.stackrestore")                            \
  X(OP_LLVM_ADDRSPACECAST, "llvm.addrspacecast")                               \
  X(OP_LLVM_BITCAST, "llvm.bitcast")                                           \
  X(OP_LLVM_ZEXT, "llvm.zext")                                                 \
  X(OP_LLVM_TRUNC, "llvm.trunc")                                               \
  X(OP_LLVM_SHL, "llvm.shl")                                                   \
  X(OP_LLVM_LSHR, "llvm.lshr")                                                 \
  X(OP_LLVM_OR, "llvm.or")                                                     \
  X(OP_LLVM_INSERTVALUE, "llvm.insertvalue")                                   \
  X(OP_LLVM_EXTRACTVALUE, "llvm.extractvalue")                                 \
  X(OP_LLVM_INSERTELEMENT, "llvm.insertelement")                               \
  X(OP_LLVM_EXTRACTELEMENT, "llvm.extractelement")

#define ENUMERATE(kind, name) kind,
typedef enum OpKind { OP_OTHER, OPERATIONS(ENUMERATE) NUM_OP_KINDS } OpKind;
#undef ENUMERATE

typedef struct Position {
  MlirLocation location;
  MlirBlock block;
  MlirOperation before; ///< Null at the end of the block.
} Position;

typedef struct Builder {
  MlirContext context;
  Map kinds;
  /// From its two attributes to an operation that new ones are copied from.
  Map models[NUM_OP_KINDS];
  MlirBlock modelOwner;
  MlirType pointer; ///< !llvm.ptr
  /// Made when first needed: looking them up each time would dominate a load.
  MlirAttribute byteType, alignments[65], smallOffsets[65];
  Position at;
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
  MlirType results[2];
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

/// A fir.convert, unless `value` has that type or was converted from it.
MlirValue rwConvert(Builder *builder, MlirValue value, MlirType type);

/// Converts between any two kinds of address, across address spaces too.
MlirValue rwConvertAddress(Builder *builder, MlirValue address, MlirType type);

#endif
