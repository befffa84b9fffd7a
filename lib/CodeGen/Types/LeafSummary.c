#include "LeafSummary.h"

#include "FieldSummary.h"

void abiSummarizeLeaf(FirabiType *type, Field *storage) {
  *storage = (Field){type, 0};
  type->leaves =
      (LeafSummary){.count = 1, .first = storage, .spelledMembers = 1};
  abiSummarizeFields(type);
}

static void appendLeaves(LeafSummary *summary, Field *storage, Field member) {
  const LeafSummary *leaves = &member.type->leaves;
  for (uint64_t i = 0; i < leaves->count && summary->count + i < MAX_LEAVES;
       ++i)
    storage[summary->count + i] =
        (Field){leaves->first[i].type, member.offset + leaves->first[i].offset};
  summary->count += leaves->count;
}

static void countSpelled(LeafSummary *summary, const FirabiType *member) {
  summary->spelledMembers = minOf(
      summary->spelledMembers + member->leaves.spelledMembers, UINT32_MAX);
}

void abiSummarizeMembers(FirabiType *type, Field *storage) {
  LeafSummary summary = {.first = storage, .spelledMembers = 1};
  if (type->element) {
    countSpelled(&summary, type->element);
    for (uint64_t i = 0; i < minOf(type->numMembers, MAX_LEAVES); ++i)
      appendLeaves(&summary, storage, fieldOf(type, i));
    summary.count = type->element->leaves.count * type->numMembers;
  } else {
    for (uint64_t i = 0; i < type->numStored; ++i) {
      countSpelled(&summary, type->stored[i].type);
      appendLeaves(&summary, storage, type->stored[i]);
    }
  }
  type->leaves = summary;
  abiSummarizeFields(type);
}
