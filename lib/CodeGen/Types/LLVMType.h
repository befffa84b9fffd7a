// An LLVM type, described without LLVM.
#ifndef FIRABI_LLVMTYPE_H
#define FIRABI_LLVMTYPE_H

#include "firabi/Plan.h"

/// An LLVM type, small enough to pass around by value. See FirabiShape.
typedef struct LLVMType {
  const FirabiType *aggregate;
  uint32_t count : 24;
  uint32_t shape : 8;
  uint8_t scalar;
  uint8_t lanes;
  uint16_t bits;
} LLVMType;

static inline bool isFloatingPoint(unsigned scalar) {
  return scalar != FIRABI_SCALAR_INTEGER && scalar != FIRABI_SCALAR_POINTER;
}

static inline LLVMType llvmInteger(uint64_t bytes) {
  return (LLVMType){.scalar = FIRABI_SCALAR_INTEGER,
                    .bits = (uint16_t)(bytes * 8)};
}

static inline LLVMType llvmDouble(void) {
  return (LLVMType){.scalar = FIRABI_SCALAR_DOUBLE, .bits = 64};
}

static inline LLVMType llvmVector(LLVMType element, uint64_t lanes) {
  element.lanes = (uint8_t)lanes;
  return element;
}

static inline LLVMType llvmArray(LLVMType element, uint64_t count) {
  element.shape = FIRABI_SHAPE_ARRAY;
  element.count = (uint32_t)count;
  return element;
}

static inline uint64_t llvmElementSize(LLVMType type) {
  return (uint64_t)((type.bits + 7U) / 8) * (type.lanes ? type.lanes : 1);
}

#endif
