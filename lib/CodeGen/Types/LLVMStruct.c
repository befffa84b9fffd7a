#include "LLVMStruct.h"

#include "TypeSystem.h"

#include <string.h>

/// LLVM's struct must be packed where its own alignments would move a field.
void abiChooseLLVMPacking(FirabiType *record) {
  uint16_t alignment = 1;
  for (uint64_t i = 0; i < record->numMembers; ++i) {
    Field field = record->fields[i];
    if (isOmittedField(field.type))
      continue;
    record->llvmPacked |= field.offset % field.type->llvmAlignment != 0;
    alignment = (uint16_t)maxOf(alignment, field.type->llvmAlignment);
  }
  record->llvmPacked |= record->size % alignment != 0;
  record->llvmAlignment = record->llvmPacked ? 1 : alignment;
}

/// clang spells out the tail padding that an integer's alignment does not give.
static unsigned tailAlignment(const FirabiType *record) {
  if (record->llvmAlignment > 16 &&
      strstr(record->system->layout.llvm, "-i256:256"))
    return 32;
  unsigned size = (unsigned)minOf(record->llvmAlignment, 16);
  return record->system->builtins.integers[true][__builtin_ctz(size)]
      .type.llvmAlignment;
}

bool abiNextLLVMField(const FirabiType *record, LLVMField *field) {
  uint64_t end = field->offset + field->size;
  uint64_t next = field->next;
  while (next < record->numMembers &&
         isOmittedField(fieldOf(record, next).type))
    ++next;
  bool isLast = next == record->numMembers;
  Field member = isLast ? (Field){NULL, record->size} : fieldOf(record, next);
  unsigned alignment = isLast               ? tailAlignment(record)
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
