#include "ModuleOrder.h"

#include "Source.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/// A submodule is named "parent:own".
typedef struct Unit {
  Arguments defined, used;
  bool isVisited;
} Unit;

static const char letters[] = "abcdefghijklmnopqrstuvwxyz0123456789_$";

static void addName(Arguments *names, const char *text, size_t length) {
  char *name = format("%.*s", (int)length, text);
  addArgument(names, name);
  free(name);
}

static bool skip(const char **text, const char *start) {
  bool isThere = startsWith(*text, start);
  *text += isThere ? strlen(start) : 0;
  return isThere;
}

/// `text` has no blanks, and no capitals.
static void readStatement(const char *text, Unit *unit) {
  text += strspn(text, "0123456789");
  if (skip(&text, "module") && !text[strspn(text, letters)]) {
    addArgument(&unit->defined, text);
  } else if (skip(&text, "submodule(") && strchr(text, ')')) {
    addName(&unit->used, text, strcspn(text, ")"));
    char *name = format("%.*s:%s", (int)strspn(text, letters), text,
                        strchr(text, ')') + 1);
    addArgument(&unit->defined, name);
    free(name);
  } else if (skip(&text, "use")) {
    skip(&text, ",non_intrinsic");
    skip(&text, "::");
    size_t length = strspn(text, letters);
    if (!text[length] || text[length] == ',')
      addName(&unit->used, text, length);
  }
}

/// flang's scanner expands macros and INCLUDE, joins lines and drops comments.
static bool readUnit(const Request *request, const char *file,
                     const char *triple, Unit *unit) {
  char *path = format("%s/statements", request->folder);
  Request scan = *request;
  scan.flangOptions = (Arguments){0};
  addArguments(&scan.flangOptions, "-E", "-fno-reformat", "-o", path, NULL);
  for (size_t i = 0; i < request->flangOptions.count; ++i)
    addArgument(&scan.flangOptions, request->flangOptions.items[i]);
  Text text = {0};
  bool isRead = compileSource(&scan, file, triple, (FlangReading){0}) &&
                readFile(path, &text);
  destroyArguments(&scan.flangOptions);
  free(path);
  if (!isRead)
    return false;
  char *end = text.data;
  for (const char *next = text.data; *next; ++next)
    if (*next != ' ')
      *end++ = (char)tolower((unsigned char)*next);
  *end = '\0';
  char *rest = text.data;
  for (const char *statement = NULL;
       (statement = strtok_r(rest, ";\n", &rest));)
    readStatement(statement, unit);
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

bool orderByModules(const Request *request, const char *triple, size_t *order) {
  size_t count = request->sources.count;
  Unit *units = checkMemory(calloc(count, sizeof *units));
  bool isRead = true;
  for (size_t i = 0; isRead && count > 1 && i < count; ++i)
    isRead = readUnit(request, request->sources.items[i], triple, &units[i]);
  for (size_t i = 0; i < count; ++i)
    order = visit(units, count, i, order);
  for (size_t i = 0; i < count; ++i) {
    destroyArguments(&units[i].defined);
    destroyArguments(&units[i].used);
  }
  free(units);
  return isRead;
}
