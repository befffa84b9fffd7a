#include "MemberNames.h"

#include <inttypes.h>

const char *nameOfMember(Task *task, const char *outer, const SourceType *type,
                         uint64_t index, bool isC) {
  if (isArray(type->layout))
    return isC ? formatIn(task, "%s[%" PRIu64 "]", outer, index)
               : formatIn(task, "%s(%" PRIu64 ")", outer, index + 1);
  const char *name = type->numMembers ? type->members[index].name
                     : index          ? "im"
                                      : "re";
  return formatIn(task, "%s%s%s", outer,
                  !*outer || !*name ? ""
                  : isC             ? "."
                                    : "%",
                  name);
}
