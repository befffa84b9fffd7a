// The classes of the x86-64 psABI, section 3.2.3, "Classification".
#ifndef FIRABI_EIGHTBYTES_H
#define FIRABI_EIGHTBYTES_H

#include "PlanBuilder.h"

typedef enum Class {
  NoClass,
  Integer,
  SSE,
  SSEUp,
  X87,
  X87Up,
  ComplexX87,
  Memory
} Class;

/// The classes of the first eightbyte, and of all that follows it.
typedef struct Eightbytes {
  Class Lo, Hi;
} Eightbytes;

static const Eightbytes inMemory = {Memory, Memory};

/// 3.2.3, rule 4: the class of an eightbyte that two fields share.
static inline Class merge(Class a, Class b) {
  if (a == b || b == NoClass)
    return a;
  if (a == NoClass)
    return b;
  if (a == Memory || b == Memory)
    return Memory;
  if (a == Integer || b == Integer)
    return Integer;
  return a >= X87 || b >= X87 ? Memory : SSE;
}

/// 3.2.3, rule 5.
static inline Eightbytes postMerge(const Planner *planner, Eightbytes classes,
                                   uint64_t size) {
  // Darwin keeps to a revision from before this rule.
  bool hasLoneX87Up = classes.Hi == X87Up && classes.Lo != X87 &&
                      planner->target->system.os != OS_DARWIN;
  if (classes.Lo == Memory || classes.Hi == Memory || hasLoneX87Up ||
      (size > 16 && (classes.Lo != SSE || classes.Hi != SSEUp)))
    return inMemory;
  if (classes.Hi == SSEUp && classes.Lo != SSE)
    classes.Hi = SSE;
  return classes;
}

static inline Eightbytes classifyLeaf(const Planner *planner,
                                      const FirabiType *type) {
  if (isReal(type)) {
    if (type->llvm.scalar == FIRABI_SCALAR_X86_FP80)
      return (Eightbytes){X87, X87Up};
    return (Eightbytes){SSE, type->size == 16 ? SSEUp : NoClass};
  }
  if (!isVector(type) || type->size <= 4)
    return (Eightbytes){Integer, type->size == 16 ? Integer : NoClass};
  // 3.5.7: an unnamed __m256 or __m512 goes on the stack.
  unsigned widest =
      planner->named ? planner->target->spec.vectorRegisterSize : 16;
  if (type->size > widest)
    return inMemory;
  return (Eightbytes){SSE, type->size > 8 ? SSEUp : NoClass};
}

/// Classifies a value by walking its fields, where its leaves will not do.
Eightbytes abiClassifyFields(const Planner *planner, const FirabiType *type);

/// Gives such a value its pieces.
void abiPassIrregularEightbytes(Planner *planner, const FirabiType *type,
                                Eightbytes classes);

/// The real that starts at `offset` in the LLVM form of `type`, or NULL. Like
/// clang, this takes the padding after an array for more of its elements.
const FirabiType *abiFindRealAt(const FirabiType *type, uint64_t offset);

/// The type has at most 16 bytes, so its summary lists every leaf.
static inline const FirabiType *realAt(const FirabiType *type,
                                       uint64_t offset) {
  const Field *end = type->leaves.first + type->leaves.count;
  for (const Field *leaf = type->leaves.first; leaf < end; ++leaf)
    if (leaf->offset == offset)
      return isReal(leaf->type) ? leaf->type : NULL;
  return offset < type->size ? abiFindRealAt(type, offset) : NULL;
}

static inline LLVMType pickSSEType(const FirabiType *type, uint64_t offset) {
  const FirabiType *first = realAt(type, offset);
  if (!first || first->size == 8)
    return llvmDouble();
  const FirabiType *upper = realAt(type, offset + 4);
  const FirabiType *second = first->size == 2 ? realAt(type, offset + 2) : NULL;
  second = second ? second : upper;
  if (!second)
    return first->llvm;
  if (first->size == second->size)
    return llvmVector(first->llvm, first->size == 2 && upper ? 4 : 2);
  return llvmVector((LLVMType){.scalar = FIRABI_SCALAR_HALF, .bits = 16}, 4);
}

static inline void passPair(Planner *planner, Eightbytes classes, LLVMType lo,
                            LLVMType hi) {
  // In the pair {lo, hi}, the second half must fall at offset 8. clang
  // widens a lone bfloat to an integer.
  if (llvmElementSize(hi) <= 4 && llvmElementSize(lo) <= 4)
    lo = classes.Lo == SSE && (lo.lanes || lo.scalar != FIRABI_SCALAR_BFLOAT)
             ? llvmDouble()
             : llvmInteger(8);
  addPiece(planner, FIRABI_ROLE_DATA, &lo, 0,
           minOf(llvmElementSize(lo), planner->value->type->size));
  addPiece(planner, FIRABI_ROLE_DATA, &hi, 8,
           minOf(llvmElementSize(hi), planner->value->type->size - 8));
}

#endif
