#include "LeafSummary.h"

static bool isOddSized(const FirabiType *type) {
  return !isPowerOfTwo(type->size) || type->size > 8;
}

void abiSummarizeLeaf(FirabiType *type, Field *storage) {
  *storage = (Field){type, 0};
  uint64_t words = divideCeil(type->size, 4);
  if (isVector(type) && type->element->size == 1)
    words = type->numMembers; // Byte lanes are not packed into words.
  type->leaves =
      (LeafSummary){.count = 1,
                    .first = storage,
                    .spelledMembers = 1,
                    .wordsByField = words,
                    .uniform = isReal(type) || isVector(type),
                    .hasNonPointer = !isPointer(type),
                    .hasVector128 = isVector(type) && type->size == 16,
                    .hasVector64 = isVector(type) && type->size == 8};
}

static void mergeFlags(LeafSummary *summary, const FirabiType *member) {
  const LeafSummary *leaves = &member->leaves;
  summary->spelledMembers =
      minOf(summary->spelledMembers + leaves->spelledMembers, UINT32_MAX);
  summary->wordsByField += leaves->wordsByField;
  summary->hasNonPointer |= leaves->hasNonPointer || isEmpty(member);
  summary->hasZeroLengthArray |= leaves->hasZeroLengthArray;
  summary->hasVector128 |= leaves->hasVector128;
  summary->hasVector64 |= leaves->hasVector64;
  if (!isEmpty(member))
    summary->hasOddSizedMember |=
        leaves->hasOddSizedMember || isOddSized(member);
}

static void appendLeaves(LeafSummary *summary, Field *storage, Field member) {
  const LeafSummary *leaves = &member.type->leaves;
  if (!leaves->count)
    return;
  for (uint64_t i = 0; i < leaves->count && summary->count + i < MAX_LEAVES;
       ++i)
    storage[summary->count + i] =
        (Field){leaves->first[i].type, member.offset + leaves->first[i].offset};
  summary->count += leaves->count;
  const FirabiType *base = storage->type;
  const FirabiType *next = leaves->first->type;
  summary->uniform &=
      leaves->uniform && base->kind == next->kind && base->size == next->size;
}

void abiSummarizeMembers(FirabiType *type, Field *storage) {
  LeafSummary summary = {
      .first = storage, .spelledMembers = 1, .uniform = true};
  const FirabiType *element = type->element;
  if (element) {
    mergeFlags(&summary, element);
    for (uint64_t i = 0; i < minOf(type->numMembers, MAX_LEAVES); ++i)
      appendLeaves(&summary, storage, fieldOf(type, i));
    summary.count = element->leaves.count * type->numMembers;
    summary.hasZeroLengthArray |= type->numMembers == 0;
    summary.hasVector128 = false;
  } else {
    for (uint64_t i = 0; i < type->numMembers; ++i) {
      mergeFlags(&summary, type->fields[i].type);
      appendLeaves(&summary, storage, type->fields[i]);
    }
  }
  if (!isRecord(type))
    summary.wordsByField = divideCeil(type->size, 4);
  type->leaves = summary;
}
