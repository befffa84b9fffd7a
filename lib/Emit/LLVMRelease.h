// What differs between the releases of LLVM that the emitter is built with.
#ifndef FIRABI_LLVMRELEASE_H
#define FIRABI_LLVMRELEASE_H

#include "Errors.h"

#include "llvm-c/Core.h"
#include "llvm/Config/llvm-config.h"

/// Fails if the program's objects come from another LLVM than the emitter's.
bool checkRelease(FirabiError *error);

static inline LLVMTypeRef arrayType(LLVMTypeRef element, uint64_t length) {
#if LLVM_VERSION_MAJOR >= 17
  return LLVMArrayType2(element, length);
#else
  return length > UINT32_MAX ? NULL : LLVMArrayType(element, (unsigned)length);
#endif
}

#endif
