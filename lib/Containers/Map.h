// A hash map from a non-null pointer and a tag to a pointer.
#ifndef FIRABI_MAP_H
#define FIRABI_MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Map {
  struct MapEntry *entries;
  size_t count, capacity;
} Map;

void *mapGet(const Map *map, const void *key, uintptr_t tag);
/// Both fail only for want of memory; after a reservation, puts cannot.
bool mapPut(Map *map, const void *key, uintptr_t tag, const void *value);
bool mapReserve(Map *map, size_t count);
/// Undoes the latest put that is not yet undone, which added `key`.
void mapRemoveNewest(Map *map, const void *key, uintptr_t tag);
void mapDestroy(Map *map);

#endif
