// The core's types and pieces as LLVM's types.
#ifndef FIRABI_EMITTYPES_H
#define FIRABI_EMITTYPES_H

#include "PlanInfo.h"
#include "firabi/LLVM.h"

/// These return NULL if memory runs out.
LLVMTypeRef emitType(LLVMContextRef context, LLVMType type);

/// Whether emitType would give just this for a value's type. It allocates
/// nothing.
bool isTypeOf(LLVMTypeRef given, LLVMType type);
LLVMTypeRef emitPieceType(LLVMContextRef context, const FirabiValue *value,
                          const FirabiPiece *piece);

#endif
