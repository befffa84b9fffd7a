#include "ModuleOrder.h"

#include "Files.h"
#include "Source.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/// A submodule is named "parent:own".
typedef struct Unit {
  Words defined, used;
  bool isVisited;
} Unit;

static const char letters[] = "abcdefghijklmnopqrstuvwxyz0123456789_$";

static void addName(Task *task, Words *names, const char *text, size_t length) {
  addWord(task, names, formatIn(task, "%.*s", (int)length, text));
}

static bool skip(const char **text, const char *start) {
  bool isThere = startsWith(*text, start);
  *text += isThere ? strlen(start) : 0;
  return isThere;
}

/// `text` has no blanks, and no capitals.
static void readStatement(Task *task, const char *text, Unit *unit) {
  text += strspn(text, "0123456789");
  if (skip(&text, "module") && !text[strspn(text, letters)]) {
    addName(task, &unit->defined, text, strlen(text));
  } else if (skip(&text, "submodule(") && strchr(text, ')')) {
    addName(task, &unit->used, text, strcspn(text, ")"));
    addWord(task, &unit->defined,
            formatIn(task, "%.*s:%s", (int)strspn(text, letters), text,
                     strchr(text, ')') + 1));
  } else if (skip(&text, "use")) {
    skip(&text, ",non_intrinsic");
    skip(&text, "::");
    size_t length = strspn(text, letters);
    if (!text[length] || text[length] == ',')
      addName(task, &unit->used, text, length);
  }
}

/// flang's scanner expands macros and INCLUDE, joins lines and drops comments.
static bool readUnit(Task *task, const Compilers *compilers, const char *file,
                     const char *triple, Unit *unit) {
  const char *path = formatIn(task, "%s/statements", compilers->folder);
  Compilers scan = *compilers;
  scan.flangOptions = (Words){0};
  addWords(task, &scan.flangOptions, "-E", "-fno-reformat", "-o", path, NULL);
  addAllWords(task, &scan.flangOptions, &compilers->flangOptions);
  Text text = {0};
  if (!compileSource(task, &scan, file, triple, (FlangReading){0}) ||
      !readFile(task, path, &text))
    return false;
  char *end = text.data;
  for (const char *next = text.data; *next; ++next)
    if (*next != ' ')
      *end++ = (char)tolower((unsigned char)*next);
  *end = '\0';
  char *rest = text.data;
  for (const char *statement = NULL;
       (statement = strtok_r(rest, ";\n", &rest));)
    readStatement(task, statement, unit);
  free(text.data);
  return true;
}

static bool needs(const Unit *user, const Unit *other) {
  for (size_t i = 0; i < user->used.count; ++i)
    for (size_t j = 0; j < other->defined.count; ++j)
      if (!strcmp(user->used.items[i], other->defined.items[j]))
        return true;
  return false;
}

static size_t *visit(Unit *units, size_t count, size_t index, size_t *next) {
  if (units[index].isVisited)
    return next;
  units[index].isVisited = true;
  for (size_t i = 0; i < count; ++i)
    if (needs(&units[index], &units[i]))
      next = visit(units, count, i, next);
  *next = index;
  return next + 1;
}

bool orderByModules(Task *outer, const Compilers *compilers,
                    const Words *sources, const char *triple, size_t *order) {
  Task task = subtaskOf(outer);
  size_t count = sources->count;
  Unit *units = allocateIn(&task, count, sizeof *units);
  bool isRead = true;
  for (size_t i = 0; isRead && count > 1 && i < count; ++i)
    isRead = readUnit(&task, compilers, sources->items[i], triple, &units[i]);
  for (size_t i = 0; i < count; ++i)
    order = visit(units, count, i, order);
  endTask(&task);
  return isRead;
}
