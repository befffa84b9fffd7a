#include "Spelling.h"

#include "SourceType.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

void addEntry(Dictionary *dictionary, Entry entry) {
  Task *task = dictionary->task;
  if (mapGet(&dictionary->seen, entry.name, 0))
    return;
  remember(task, &dictionary->seen, entry.name, 0, entry.name);
  if (entry.place.file)
    entry.place.file = formatIn(task, "%s", entry.place.file);
  APPEND(task, dictionary, entry);
  dictionary->isSorted = false;
}

static int compareEntries(const void *left, const void *right) {
  const char *a = ((const Entry *)left)->name;
  const char *b = ((const Entry *)right)->name;
  int order = strcasecmp(a, b);
  return order ? order : strcmp(a, b);
}

typedef struct Quest {
  const char *name;
  size_t length, limit;
  const Entry *nearest;
} Quest;

static int letterOf(const Entry *entry, size_t depth) {
  return tolower((unsigned char)entry->name[depth]);
}

static const Entry *endOfLetter(const Entry *begin, const Entry *end,
                                size_t depth) {
  for (int letter = letterOf(begin++, depth); begin < end;) {
    const Entry *middle = begin + (end - begin) / 2;
    if (letterOf(middle, depth) == letter)
      begin = middle + 1;
    else
      end = middle;
  }
  return end;
}

/// The entries share their first `depth` letters. `row` has Levenshtein's
/// distance from those to each start of the name, and room for more rows.
static void searchEntries(Quest *quest, const Entry *begin, const Entry *end,
                          size_t depth, size_t *row) {
  size_t *next = row + quest->length + 1;
  for (const Entry *last = NULL; begin < end; begin = last) {
    last = endOfLetter(begin, end, depth);
    int letter = letterOf(begin, depth);
    if (!letter) {
      if (row[quest->length] + (quest->nearest != NULL) <= quest->limit)
        *quest = (Quest){quest->name, quest->length, row[quest->length], begin};
      continue;
    }
    size_t least = next[0] = depth + 1;
    for (size_t j = 1; j <= quest->length; ++j) {
      bool differs = letter != tolower((unsigned char)quest->name[j - 1]);
      next[j] = minOf(row[j - 1] + differs, minOf(row[j], next[j - 1]) + 1);
      least = minOf(least, next[j]);
    }
    if (least + (quest->nearest != NULL) <= quest->limit)
      searchEntries(quest, begin, last, depth + 1, next);
  }
}

const Entry *findNearest(Dictionary *dictionary, const char *name,
                         size_t limit) {
  enum { LONGEST_MISSPELT = 256 };
  size_t length = strlen(name);
  if (!dictionary->count || length > LONGEST_MISSPELT)
    return NULL;
  if (!dictionary->isSorted)
    qsort(dictionary->items, dictionary->count, sizeof(Entry), compareEntries);
  dictionary->isSorted = true;
  size_t *rows =
      checkIn(dictionary->task,
              calloc((length + limit + 2) * (length + 1), sizeof *rows));
  for (size_t j = 0; j <= length; ++j)
    rows[j] = j;
  // Most are found within a few edits, and a wider search takes longer.
  Quest quest = {name, length, 0, NULL};
  for (size_t within = minOf(1, limit);
       !quest.nearest && within < 2 * limit + 1; within = 2 * within + 1) {
    quest.limit = minOf(within, limit);
    searchEntries(&quest, dictionary->items,
                  dictionary->items + dictionary->count, 0, rows);
  }
  free(rows);
  return quest.nearest;
}
