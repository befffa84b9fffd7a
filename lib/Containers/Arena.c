#include "Arena.h"

#include "Arithmetic.h"

#include <stdalign.h>
#include <stdlib.h>

typedef struct ArenaBlock {
  struct ArenaBlock *next;
  max_align_t data[];
} ArenaBlock;

void *arenaAllocate(Arena *arena, size_t count, size_t size) {
  size_t bytes =
      (count * size / alignof(max_align_t) + 1) * alignof(max_align_t);
  if (bytes > arena->left) {
    size_t capacity = maxOf(bytes, 1 << 16);
    ArenaBlock *block = calloc(1, sizeof *block + capacity);
    if (!block)
      return NULL;
    block->next = arena->blocks;
    *arena = (Arena){block, (char *)block->data, capacity};
  }
  void *memory = arena->next;
  arena->next += bytes;
  arena->left -= bytes;
  return memory;
}

void arenaDestroy(Arena *arena) {
  while (arena->blocks) {
    ArenaBlock *block = arena->blocks;
    arena->blocks = block->next;
    free(block);
  }
  *arena = (Arena){0};
}
