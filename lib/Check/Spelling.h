// Finds the declared name that a misspelt one is nearest to.
#ifndef FIRABI_SPELLING_H
#define FIRABI_SPELLING_H

#include "Map.h"
#include "Task.h"

typedef struct Entry {
  const char *name;
  Place place;
  bool isPrivate; ///< It is in no header.
} Entry;

typedef struct Dictionary {
  Task *task;
  Entry *items;
  size_t count;
  Map seen; ///< Its owner destroys it.
  bool isSorted;
} Dictionary;

/// Its name is interned. The first place of each is copied.
void addEntry(Dictionary *dictionary, Entry entry);

/// NULL if none is within `limit` edits. A change of case counts as none.
const Entry *findNearest(Dictionary *dictionary, const char *name,
                         size_t limit);

#endif
