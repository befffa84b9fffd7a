#include "SourceType.h"

#include "Errors.h"

SourceType *addType(Task *task, SourceType type) {
  SourceType *kept = allocateIn(task, 1, sizeof type);
  *kept = type;
  return kept;
}

void remember(const Task *task, Map *map, const void *key, uintptr_t tag,
              const void *value) {
  checkIn(task, mapPut(map, key, tag, value) ? map : NULL);
}

static bool canBePassed(const SourceType *type, FirabiError *error) {
  if (type->layout && type->hasAtomic)
    return abiFail(error, FIRABI_UNSUPPORTED,
                   "'%.100s' is or holds an _Atomic type, which clang passes "
                   "by rules that firabi lacks",
                   type->spelling);
  return type->layout ||
         abiFail(error, FIRABI_UNSUPPORTED, "'%.100s' %s", type->spelling,
                 type->fault ? type->fault : "is incomplete");
}

FirabiPlan *planFunction(Task *task, const FirabiTarget *target,
                         const SourceType *function,
                         const FirabiType *const *unnamed, size_t numUnnamed,
                         FirabiError *error) {
  size_t numNamed = function->numMembers;
  if (function->fault)
    return abiFail(error, FIRABI_UNSUPPORTED, "it %s", function->fault);
  if (function->inner && !canBePassed(function->inner, error))
    return abiLocateError(error, "the result");
  for (size_t i = 0; i < numNamed; ++i)
    if (!canBePassed(function->members[i].type, error))
      return abiLocateError(error, "argument %zu", i + 1);
  const FirabiType **types = (const FirabiType **)allocateIn(
      task, numNamed + numUnnamed, sizeof(FirabiType *));
  for (size_t i = 0; i < numNamed + numUnnamed; ++i)
    types[i] = i < numNamed ? function->members[i].type->layout
                            : unnamed[i - numNamed];
  FirabiSignature signature = {
      .result = function->inner ? function->inner->layout : NULL,
      .arguments = types,
      .numArguments = numNamed + numUnnamed,
      .flags = function->signatureFlags |
               (function->isVariadic ? FIRABI_SIGNATURE_VARIADIC : 0U) |
               (function->hasRegparm ? FIRABI_SIGNATURE_REGPARM : 0U),
      .convention = function->convention,
      .numNamed = numNamed,
      .regparm = function->regparm};
  return firabiPlanCreate(target, &signature, NULL, 0, error);
}
