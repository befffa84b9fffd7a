#include "Map.h"

#include <stdlib.h>

typedef struct MapEntry {
  const void *key;
  uintptr_t tag;
  const void *value;
} MapEntry;

static MapEntry *find(const Map *map, const void *key, uintptr_t tag) {
  const uint64_t golden = UINT64_C(0x9E3779B97F4A7C15);
  size_t index = (size_t)((((uintptr_t)key + tag * golden) * golden) >> 32);
  for (;; ++index) {
    MapEntry *entry = &map->entries[index & (map->capacity - 1)];
    if (!entry->key || (entry->key == key && entry->tag == tag))
      return entry;
  }
}

void *mapGet(const Map *map, const void *key, uintptr_t tag) {
  return map->count ? (void *)find(map, key, tag)->value : NULL;
}

bool mapReserve(Map *map, size_t count) {
  if (2 * count <= map->capacity)
    return true;
  Map larger = {.count = map->count, .capacity = 64};
  while (larger.capacity < 2 * count)
    larger.capacity *= 2;
  larger.entries = calloc(larger.capacity, sizeof(MapEntry));
  if (!larger.entries)
    return false;
  for (size_t i = 0; i < map->capacity; ++i)
    if (map->entries[i].key)
      *find(&larger, map->entries[i].key, map->entries[i].tag) =
          map->entries[i];
  free(map->entries);
  *map = larger;
  return true;
}

bool mapPut(Map *map, const void *key, uintptr_t tag, const void *value) {
  if (!mapReserve(map, map->count + 1))
    return false;
  MapEntry *entry = find(map, key, tag);
  map->count += !entry->key;
  *entry = (MapEntry){key, tag, value};
  return true;
}

void mapRemoveNewest(Map *map, const void *key, uintptr_t tag) {
  *find(map, key, tag) = (MapEntry){0};
  --map->count;
}

void mapDestroy(Map *map) {
  free(map->entries);
  *map = (Map){0};
}
