// Names the members of a source type as its language would.
#ifndef FIRABI_MEMBERNAMES_H
#define FIRABI_MEMBERNAMES_H

#include "SourceType.h"

static inline const SourceType *typeOfMember(const SourceType *type,
                                             uint64_t index) {
  return type->numMembers ? type->members[index].type : type->inner;
}

/// Such as "corner%x" or "side[1]", from `outer`, which may be "".
const char *nameOfMember(Task *task, const char *outer, const SourceType *type,
                         uint64_t index, bool isC);

#endif
