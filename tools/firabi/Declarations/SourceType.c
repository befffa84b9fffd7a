#include "SourceType.h"

#include "Errors.h"
#include "Tool.h"

#include <stdarg.h>
#include <stdlib.h>

void *allocateIn(Arena *arena, size_t count, size_t size) {
  return checkMemory(arenaAllocate(arena, count ? count : 1, size));
}

char *formatIn(Arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
  va_end(arguments);
  char *text = allocateIn(arena, size, 1);
  va_start(arguments, format);
  vsnprintf(text, size, format, arguments);
  va_end(arguments);
  return text;
}

SourceType *addType(Arena *arena, SourceType type) {
  SourceType *kept = allocateIn(arena, 1, sizeof type);
  *kept = type;
  return kept;
}

static bool hasLayout(const SourceType *type, FirabiError *error) {
  return type->layout ||
         abiFail(error, FIRABI_UNSUPPORTED, "'%.100s' %s", type->spelling,
                 type->fault ? type->fault : "is incomplete");
}

FirabiPlan *planFunction(const FirabiTarget *target, const SourceType *function,
                         const FirabiType *const *unnamed, size_t numUnnamed,
                         FirabiError *error) {
  size_t numNamed = function->numMembers;
  if (function->fault)
    return abiFail(error, FIRABI_UNSUPPORTED, "it %s", function->fault);
  if (function->inner && !hasLayout(function->inner, error))
    return abiLocateError(error, "the result");
  for (size_t i = 0; i < numNamed; ++i)
    if (!hasLayout(function->members[i].type, error))
      return abiLocateError(error, "argument %zu", i + 1);
  const FirabiType **types = (const FirabiType **)checkMemory(
      calloc(numNamed + numUnnamed + 1, sizeof(FirabiType *)));
  for (size_t i = 0; i < numNamed + numUnnamed; ++i)
    types[i] = i < numNamed ? function->members[i].type->layout
                            : unnamed[i - numNamed];
  FirabiSignature signature = {
      .result = function->inner ? function->inner->layout : NULL,
      .arguments = types,
      .numArguments = numNamed + numUnnamed,
      .flags = (function->isVariadic ? FIRABI_SIGNATURE_VARIADIC : 0U) |
               (function->regparm ? FIRABI_SIGNATURE_REGPARM : 0U),
      .convention = function->convention,
      .numNamed = numNamed,
      .regparm = function->regparm};
  FirabiPlan *plan = firabiPlanCreate(target, &signature, NULL, 0, error);
  free((void *)types);
  return plan;
}
