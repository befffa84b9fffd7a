// Zeroed memory that is freed all at once.
#ifndef FIRABI_ARENA_H
#define FIRABI_ARENA_H

#include <stddef.h>

typedef struct Arena {
  struct ArenaBlock *blocks;
  char *next;
  size_t left;
} Arena;

void *arenaAllocate(Arena *arena, size_t count, size_t size);
void arenaDestroy(Arena *arena);

#endif
