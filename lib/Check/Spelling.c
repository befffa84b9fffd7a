#include "Spelling.h"

#include <ctype.h>
#include <string.h>

/// Levenshtein's. `row` has room for one more than the length of `b`.
static size_t distanceBetween(const char *a, const char *b, size_t *row) {
  size_t length = strlen(b);
  for (size_t j = 0; j <= length; ++j)
    row[j] = j;
  for (; *a; ++a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= length; ++j) {
      size_t replaced = diagonal + (tolower((unsigned char)*a) !=
                                    tolower((unsigned char)b[j - 1]));
      diagonal = row[j];
      row[j] = minOf(replaced, minOf(row[j], row[j - 1]) + 1);
    }
  }
  return row[length];
}

const CName *findNearestName(Task *task, const Headers *headers,
                             const char *name, size_t limit) {
  size_t length = strlen(name);
  size_t *row = allocateIn(task, length + 1, sizeof *row);
  const CName *nearest = NULL;
  for (size_t i = 0; i < headers->names.count; ++i) {
    const CName *other = &headers->names.items[i];
    size_t otherLength = strlen(other->declared.name);
    if (other->kind != NAME_EXTERNAL || otherLength > length + limit ||
        length > otherLength + limit)
      continue;
    size_t distance = distanceBetween(other->declared.name, name, row);
    if (distance < limit || (distance == limit && !nearest)) {
      nearest = other;
      limit = distance;
    }
  }
  return nearest;
}
