#include "TypeContext.h"

#include <stdlib.h>
#include <string.h>

typedef struct Block {
  struct Block *next;
  max_align_t data[];
} Block;

struct FirabiTypeContext {
  const TypeSystem *system;
  Block *blocks;
  const FirabiType **table; ///< Open addressing; at most half of it is in use.
  size_t count, capacity;
};

FirabiTypeContext *abiCreateTypeContext(const TypeSystem *system,
                                        FirabiError *error) {
  FirabiTypeContext *context = calloc(1, sizeof *context);
  if (!context)
    return abiFailOutOfMemory(error);
  context->system = system;
  return context;
}

void firabiTypeContextDestroy(FirabiTypeContext *context) {
  while (context && context->blocks) {
    Block *block = context->blocks;
    context->blocks = block->next;
    free(block);
  }
  if (context)
    free((void *)context->table);
  free(context);
}

void *abiAllocateInContext(FirabiTypeContext *context, size_t size,
                           FirabiError *error) {
  Block *block = malloc(sizeof *block + size);
  if (!block)
    return abiFailOutOfMemory(error);
  block->next = context->blocks;
  context->blocks = block;
  return block->data;
}

static uint64_t hashOf(const FirabiType *type) {
  uint64_t hash =
      mixed(mixed(type->size, type->numMembers), (uintptr_t)type->element);
  for (uint64_t i = 0; type->fields && i < type->numMembers; ++i)
    hash = mixed(hash, (uintptr_t)type->fields[i].type + bitOffsetOf(type, i));
  return mixed(hash, type->alignment);
}

static bool hasSameBytes(const void *a, const void *b, size_t size) {
  return !a == !b && (!a || !memcmp(a, b, size));
}

/// Their parts are interned already, and all else follows from these.
static bool isSame(const FirabiType *a, const FirabiType *b) {
  return a->kind == b->kind && a->size == b->size &&
         (a->kind != FIRABI_TYPE_INTEGER || a->llvm.bits == b->llvm.bits) &&
         a->numMembers == b->numMembers && a->element == b->element &&
         a->alignment == b->alignment &&
         a->unadjustedAlignment == b->unadjustedAlignment &&
         a->requiredAlignment == b->requiredAlignment &&
         a->isMarkedAligned == b->isMarkedAligned && a->packed == b->packed &&
         a->isUnion == b->isUnion &&
         a->standsForPointer == b->standsForPointer &&
         a->mustStay == b->mustStay && a->decays == b->decays &&
         a->numStored == b->numStored &&
         hasSameBytes(a->fields, b->fields, a->numMembers * sizeof(Field)) &&
         hasSameBytes(a->bits, b->bits, a->numMembers * sizeof(FieldBits)) &&
         hasSameBytes(a->stored, b->stored, a->numStored * sizeof(Field));
}

static const FirabiType **placeOf(const FirabiTypeContext *context,
                                  const FirabiType *type) {
  size_t i = (size_t)hashOf(type) & (context->capacity - 1);
  while (context->table[i] && !isSame(context->table[i], type))
    i = (i + 1) & (context->capacity - 1);
  return &context->table[i];
}

static bool grow(FirabiTypeContext *context) {
  FirabiTypeContext larger = *context;
  larger.capacity = maxOf(2 * context->capacity, 32);
  larger.table =
      (const FirabiType **)calloc(larger.capacity, sizeof(FirabiType *));
  if (!larger.table)
    return false;
  for (size_t i = 0; i < context->capacity; ++i)
    if (context->table[i])
      *placeOf(&larger, context->table[i]) = context->table[i];
  free((void *)context->table);
  *context = larger;
  return true;
}

const FirabiType *abiInternType(FirabiTypeContext *context, FirabiType *type,
                                FirabiError *error) {
  if (2 * context->count >= context->capacity && !grow(context))
    return abiFailOutOfMemory(error);
  const FirabiType **place = placeOf(context, type);
  if (!*place) {
    ++context->count;
    return *place = type;
  }
  Block **link = &context->blocks;
  while ((void *)(*link)->data != type)
    link = &(*link)->next;
  Block *block = *link;
  *link = block->next;
  free(block);
  return *place;
}

const TypeSystem *abiGetTypeSystem(const FirabiTypeContext *context) {
  return context->system;
}
