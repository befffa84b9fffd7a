// The operations that the pass, or a repair, recognises or creates.
#ifndef FIRABI_OPKINDS_H
#define FIRABI_OPKINDS_H

#include <stdbool.h>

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
  X(OP_IS_PRESENT, "fir.is_present")                                           \
  X(OP_EMBOXPROC, "fir.emboxproc")                                             \
  X(OP_BOX_ADDR, "fir.box_addr")                                               \
  X(OP_EMBOXCHAR, "fir.emboxchar")                                             \
  X(OP_UNBOXCHAR, "fir.unboxchar")                                             \
  X(OP_BOXCHAR_LEN, "fir.boxchar_len")                                         \
  X(OP_COMPLEX_CREATE, "complex.create")                                       \
  X(OP_COMPLEX_CONSTANT, "complex.constant")                                   \
  X(OP_CONSTANT, "arith.constant")                                             \
  X(OP_SELECT, "arith.select")                                                 \
  X(OP_CMPI, "arith.cmpi")                                                     \
  X(OP_ADDI, "arith.addi")                                                     \
  X(OP_SUBI, "arith.subi")                                                     \
  X(OP_MULF, "arith.mulf")                                                     \
  X(OP_DIVF, "arith.divf")                                                     \
  X(OP_UITOFP, "arith.uitofp")                                                 \
  X(OP_FPOWI, "math.fpowi")                                                    \
  X(OP_COMPLEX_MUL, "complex.mul")                                             \
  X(OP_COMPLEX_DIV, "complex.div")                                             \
  X(OP_COMPLEX_POWI, "complex.powi")                                           \
  X(OP_ABSF, "math.absf")                                                      \
  X(OP_CEIL, "math.ceil")                                                      \
  X(OP_FLOOR, "math.floor")                                                    \
  X(OP_MULI, "arith.muli")                                                     \
  X(OP_REMSI, "arith.remsi")                                                   \
  X(OP_MINSI, "arith.minsi")                                                   \
  X(OP_MAXSI, "arith.maxsi")                                                   \
  X(OP_ANDI, "arith.andi")                                                     \
  X(OP_XORI, "arith.xori")                                                     \
  X(OP_IPOWI, "math.ipowi")                                                    \
  X(OP_HAS_VALUE, "fir.has_value")                                             \
  X(OP_UNREACHABLE, "fir.unreachable")                                         \
  X(OP_BOX_DIMS, "fir.box_dims")                                               \
  X(OP_BOX_TYPECODE, "fir.box_typecode")                                       \
  X(OP_LLVM_FUNC, "llvm.func")                                                 \
  X(OP_LLVM_CALL, "llvm.call")                                                 \
  X(OP_LLVM_INVOKE, "llvm.invoke")                                             \
  X(OP_LLVM_RETURN, "llvm.return")                                             \
  X(OP_LLVM_CMPXCHG, "llvm.cmpxchg")                                           \
  X(OP_LLVM_TRAP, "llvm.intr.trap")                                            \
  X(OP_LLVM_CONSTANT, "llvm.mlir.constant")                                    \
  X(OP_LLVM_UNDEF, "llvm.mlir.undef")                                          \
  X(OP_LLVM_ALLOCA, "llvm.alloca")                                             \
  X(OP_LLVM_GEP, "llvm.getelementptr")                                         \
  X(OP_LLVM_LOAD, "llvm.load")                                                 \
  X(OP_LLVM_STORE, "llvm.store")                                               \
  X(OP_LLVM_MEMCPY, "llvm.intr.memcpy")                                        \
  X(OP_LLVM_STACKSAVE, "llvm.intr.stacksave")                                  \
  X(OP_LLVM_STACKRESTORE, "llvm.intr.stackrestore")                            \
  X(OP_LLVM_ZERO, "llvm.mlir.zero")                                            \
  X(OP_LLVM_INLINE_ASM, "llvm.inline_asm")                                     \
  X(OP_LLVM_ADDRSPACECAST, "llvm.addrspacecast")                               \
  X(OP_LLVM_BITCAST, "llvm.bitcast")                                           \
  X(OP_LLVM_FREEZE, "llvm.freeze")                                             \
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

static inline bool isFunction(OpKind kind) {
  return kind == OP_FUNC || kind == OP_GPU_FUNC || kind == OP_LLVM_FUNC;
}
static inline bool isModule(OpKind kind) {
  return kind == OP_MODULE || kind == OP_GPU_MODULE;
}
static inline bool isReturn(OpKind kind) {
  return kind == OP_RETURN || kind == OP_GPU_RETURN || kind == OP_LLVM_RETURN;
}

static inline bool isLLVMCall(OpKind kind) {
  return kind == OP_LLVM_CALL || kind == OP_LLVM_INVOKE;
}

static inline bool isCall(OpKind kind) {
  return kind == OP_CALL || kind == OP_DISPATCH || kind == OP_FUNC_CALL ||
         kind == OP_FUNC_CALL_INDIRECT || kind == OP_GPU_LAUNCH ||
         kind == OP_CUF_LAUNCH || isLLVMCall(kind);
}

static inline bool takesAddress(OpKind kind) {
  return kind == OP_ADDRESS_OF || kind == OP_FUNC_CONSTANT;
}
static inline bool isDeclaration(OpKind kind) {
  return kind == OP_DECLARE || kind == OP_LOWERED_DECLARE;
}

#endif
