#include "RecordAsLLVMStruct.h"

#include "TargetTypes.h"

#include <string.h>

/// clang leaves no member out of a union.
static bool isSkipped(const FirabiType *record, uint64_t index) {
  return !record->isUnion && isOmittedField(storedFieldOf(record, index).type);
}

/// LLVM's struct must be packed where its own alignments would move a field.
void abiChooseLLVMPacking(FirabiType *record) {
  uint16_t alignment = 1;
  for (uint64_t i = 0; i < record->numStored; ++i) {
    Field field = record->stored[i];
    if (isSkipped(record, i))
      continue;
    record->llvmPacked |= field.offset % field.type->llvmAlignment != 0;
    alignment = (uint16_t)maxOf(alignment, field.type->llvmAlignment);
  }
  record->llvmPacked |= record->size % alignment != 0;
  record->llvmAlignment = record->llvmPacked ? 1 : alignment;
}

/// That of the next wider integer in the data layout, or else of the widest.
unsigned abiLLVMIntegerAlignment(const TypeSystem *system, uint64_t bytes) {
  if (bytes > 16 && strstr(system->layout.llvm, "-i256:256"))
    return 32;
  unsigned log2 = 0;
  while (log2 < 4 && UINT64_C(1) << log2 < bytes)
    ++log2;
  return system->builtins.integers[true][log2].type.llvmAlignment;
}

bool abiNextLLVMField(const FirabiType *record, LLVMField *field) {
  uint64_t end = field->offset + field->size;
  uint64_t next = field->next;
  while (next < numStoredOf(record) && isSkipped(record, next))
    ++next;
  bool isLast = next == numStoredOf(record);
  Field member =
      isLast ? (Field){NULL, record->size} : storedFieldOf(record, next);
  // clang spells out the tail padding that an integer's alignment does not
  // give.
  unsigned alignment =
      isLast ? abiLLVMIntegerAlignment(record->system, record->llvmAlignment)
      : record->llvmPacked ? 1
                           : member.type->llvmAlignment;
  if (end < member.offset && alignTo(end, alignment) != member.offset) {
    uint64_t size = member.offset - end;
    *field = (LLVMField){size == 1 ? llvmInteger(1)
                                   : llvmArray(llvmInteger(1), size),
                         end, size, true, next};
    return true;
  }
  if (!isLast)
    *field = (LLVMField){llvmInMemory(member.type), member.offset,
                         member.type->size, false, next + 1};
  return !isLast;
}

bool abiHasSpelledPadding(const FirabiType *record) {
  LLVMField field = {0};
  while (abiNextLLVMField(record, &field) && !field.isPadding)
    ;
  return field.isPadding;
}

uint64_t abiLLVMIndexOf(const FirabiType *aggregate, uint64_t index) {
  if (!isRecord(aggregate))
    return index;
  uint64_t position = 0;
  for (LLVMField field = {0};
       abiNextLLVMField(aggregate, &field) && field.next <= index;)
    ++position;
  return position;
}
