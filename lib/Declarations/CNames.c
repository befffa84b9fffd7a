#include "CNames.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

CNames findCNames(const Headers *headers, const char *name) {
  size_t begin = 0;
  size_t end = headers->names.count;
  while (begin < end) {
    size_t middle = begin + (end - begin) / 2;
    if (strcasecmp(headers->sorted[middle]->key, name) < 0)
      begin = middle + 1;
    else
      end = middle;
  }
  while (end < headers->names.count &&
         !strcasecmp(headers->sorted[end]->key, name))
    ++end;
  return (CNames){headers->sorted + begin, end - begin};
}

const CName *findCName(const Headers *headers, const char *name) {
  CNames names = findCNames(headers, name);
  for (size_t i = 0; i < names.count; ++i)
    if (names.items[i]->kind != NAME_TYPE && !strcmp(names.items[i]->key, name))
      return names.items[i];
  return NULL;
}

/// On such a line, a type or nothing comes before the name.
static bool isDeclaredAt(const char *text, const char *name, size_t length) {
  const char *start = name;
  while (start > text && (isalnum((unsigned char)start[-1]) ||
                          (start[-1] && strchr("_* \t", start[-1]))))
    --start;
  return start > text && start[-1] == '\n' &&
         !isalnum((unsigned char)name[-1]) && name[-1] != '_' &&
         name[length + strspn(name + length, " \t")] == '(';
}

bool isDeclaredInSkippedText(const Headers *headers, const char *name) {
  size_t length = strlen(name);
  size_t size = 0;
  const char *text = NULL;
  for (size_t i = 0;
       (text = clangGetSkippedText(headers->importer.unit, i, &size)); ++i)
    for (const char *at = text;
         (at = memmem(at, size - (size_t)(at - text), name, length)); ++at)
      if (isDeclaredAt(text, at, length))
        return true;
  return false;
}

typedef struct Evaluation {
  Task *task;
  ClangUnit *unit;
  ClangValue *values;
} Evaluation;

#define VALUE_NAME "__firabi_value_"

static void noteValue(const ClangName *name, void *userData) {
  const Evaluation *evaluation = userData;
  if (!name->decl || !startsWith(name->name, VALUE_NAME))
    return;
  ClangValue value = clangGetValue(evaluation->unit, name->decl);
  if (value.kind)
    value.text = formatIn(evaluation->task, "%s", value.text);
  evaluation->values[strtoul(name->name + strlen(VALUE_NAME), NULL, 10)] =
      value;
}

/// A macro has a value if it can initialise a variable.
ClangValue *evaluateNames(Headers *headers, const CName *const *names,
                          size_t count) {
  Task *task = headers->importer.task;
  ClangValue *values = allocateIn(task, count, sizeof *values);
  Words lines = {0};
  addWord(task, &lines, headers->text);
  for (size_t i = 0; i < count; ++i)
    if (names[i]->declared.decl)
      values[i] =
          clangGetValue(headers->importer.unit, names[i]->declared.decl);
    else if (names[i]->declared.isExpression)
      addWord(task, &lines,
              formatIn(task,
                       "static const __auto_type " VALUE_NAME "%zu = (%s);", i,
                       names[i]->key));
  if (lines.count == 1)
    return values;
  addWord(task, &headers->command, "-ferror-limit=0");
  ClangUnit *unit = clangParse(headers->command.items, headers->command.count,
                               joinWords(task, &lines, "\n"), true);
  clangVisitNames(unit, noteValue, &(Evaluation){task, unit, values});
  clangDisposeUnit(unit);
  return values;
}

const char *spellDeclaration(Headers *headers, const CName *name) {
  Task *task = headers->importer.task;
  if (name->kind == NAME_MACRO)
    return formatIn(task, "#define %s", name->declared.name);
  const char *text =
      clangSpellDecl(headers->importer.unit, name->declared.decl);
  return formatIn(task, "%.*s", (int)strcspn(text, "\n"), text);
}
