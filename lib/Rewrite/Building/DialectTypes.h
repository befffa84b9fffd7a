// The core's LLVM types, as types of MLIR's LLVM dialect.
#ifndef FIRABI_DIALECTTYPES_H
#define FIRABI_DIALECTTYPES_H

#include "Builder.h"
#include "Members.h"

MlirType rwMemberType(const Builder *builder, Member member);

/// Null if memory runs out. `aggregates` remembers those already made.
MlirType rwLLVMType(const Builder *builder, Map *aggregates, LLVMType type);

#endif
