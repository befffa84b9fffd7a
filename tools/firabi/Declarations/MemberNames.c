#include "MemberNames.h"

#include "Tool.h"

#include <inttypes.h>

char *nameOfMember(const char *outer, const SourceType *type, uint64_t index,
                   bool isC) {
  if (isArray(type->layout))
    return isC ? format("%s[%" PRIu64 "]", outer, index)
               : format("%s(%" PRIu64 ")", outer, index + 1);
  const char *name = type->numMembers ? type->members[index].name
                     : index          ? "im"
                                      : "re";
  return format("%s%s%s", outer,
                !*outer || !*name ? ""
                : isC             ? "."
                                  : "%",
                name);
}
