#include "NewType.h"

#include <inttypes.h>

void *abiFailTooLarge(const TypeSystem *system, const char *what,
                      FirabiError *error) {
  return abiFail(error, FIRABI_LIMIT,
                 "the %s is too large: an object on %s has at most %" PRIu64
                 " bytes",
                 what, system->triple, maxObjectSize(system));
}

const char *abiFaultOfMember(const TypeSystem *system,
                             const FirabiType *member) {
  if (!member)
    return "is NULL";
  if (member->system != system)
    return "was made for another target object";
  if (isFortranOnly(member))
    return "has a type that only an argument can have";
  return NULL;
}

NewType *abiKeepType(FirabiTypeContext *context, const FirabiType *type,
                     size_t numMembers, FirabiError *error) {
  if (type->depth > FIRABI_MAX_NESTING)
    return abiFail(error, FIRABI_LIMIT,
                   "the type is nested more than %d levels deep",
                   FIRABI_MAX_NESTING);
  NewType *made = abiAllocateInContext(
      context, sizeof *made + numMembers * sizeof(Field), error);
  if (!made)
    return NULL;
  made->type = *type;
  if (isArray(type) || isRecord(type))
    made->type.llvm =
        (LLVMType){.aggregate = &made->type, .shape = FIRABI_SHAPE_AGGREGATE};
  return made;
}
