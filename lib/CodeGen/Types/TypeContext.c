#include "TypeContext.h"

#include "Errors.h"

#include <stdlib.h>

typedef struct Block {
  struct Block *next;
  max_align_t data[];
} Block;

struct FirabiTypeContext {
  const TypeSystem *system;
  Block *blocks;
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

const TypeSystem *abiGetTypeSystem(const FirabiTypeContext *context) {
  return context->system;
}
