// The LLVM struct that clang makes of a record.
#ifndef FIRABI_RECORDASLLVMSTRUCT_H
#define FIRABI_RECORDASLLVMSTRUCT_H

#include "Errors.h"
#include "TypeInfo.h"

/// A field of the LLVM struct for a record or a complex: a member, or padding
/// that LLVM's alignments would not produce by themselves.
typedef struct LLVMField {
  LLVMType type;
  uint64_t offset, size;
  bool isPadding;
  uint64_t next; ///< The member to come.
} LLVMField;

/// Types that share subtypes can be exponentially long when spelled out.
static inline bool isSpelledAsBytes(const FirabiType *type) {
  return type->leaves.spelledMembers > 65536;
}

unsigned abiLLVMIntegerAlignment(const TypeSystem *system, uint64_t bytes);
void abiChooseLLVMPacking(FirabiType *record);
bool abiHasSpelledPadding(const FirabiType *record);

/// Steps from one field to the next, starting from {0}; false after the last.
ABI_SHARED bool abiNextLLVMField(const FirabiType *record, LLVMField *field);

/// Where the LLVM form of an aggregate has the stored field at `index`.
uint64_t abiLLVMIndexOf(const FirabiType *aggregate, uint64_t index);

#endif
