#include "ModuleOrder.h"

#include "Arithmetic.h"
#include "Files.h"
#include "Languages.h"
#include "Source.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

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

static bool endsProgramUnit(const char *text) {
  static const char *const kinds[] = {"program",    "module",   "submodule",
                                      "subroutine", "function", "blockdata"};
  text += strspn(text, "0123456789");
  if (!skip(&text, "end"))
    return false;
  for (size_t i = 0; i < COUNT_OF(kinds); ++i)
    if (startsWith(text, kinds[i]))
      return true;
  return !*text;
}

/// `text` has no blanks, no capitals, no comments and no strings. The inquiries
/// are the ways in which a declaration can come to depend on the target.
static void readStatements(Task *task, char *text, Unit *unit) {
  static const char *const inquiries[] = {"use",  "kind",  "size",
                                          "loc(", "value", "attributes"};
  for (size_t i = 0; i < COUNT_OF(inquiries); ++i)
    unit->isPortable &= !strstr(text, inquiries[i]);
  bool isWhole = true;
  for (const char *statement = NULL;
       (statement = strtok_r(text, ";\n", &text));) {
    readStatement(task, statement, unit);
    isWhole = *statement == '!' ? isWhole : endsProgramUnit(statement);
  }
  if (isWhole)
    unit->ending = NULL;
}

/// Only fixed form has such comments.
static bool hasFixedComment(const char *text) {
  for (; text; text = strchr(text, '\n')) {
    text += *text == '\n';
    if (*text == '*' || (tolower((unsigned char)*text) == 'c' &&
                         !isalnum((unsigned char)text[1]) && text[1] != '_'))
      return true;
  }
  return false;
}

/// What the file's own text shows. flang takes the source form from the ending.
static bool scanText(Task *task, Unit *unit) {
  Text text;
  if (!readFile(task, unit->path, &text))
    return false;
  unit->ending = strrchr(unit->path, '.');
  // Only a file that is preprocessed gets the target's macros.
  unit->isPortable = unit->ending[1] == 'f' &&
                     strcmp(unit->ending, ".fpp") != 0 &&
                     !hasWord(&unit->compilers.options.flang, "-cpp");
  unit->ending = languageOf(unit->path) == LANGUAGE_FORTRAN ? unit->ending + 1
                 : hasFixedComment(text.data)               ? "F"
                                                            : "F90";
  free(text.data);
  return true;
}

static void squeeze(char *text) {
  char *end = text;
  char quote = '\0';
  for (const char *next = text; *next; ++next) {
    if (*next == quote || *next == '\n')
      quote = '\0';
    else if (!quote && (*next == '"' || *next == '\''))
      quote = *next;
    if (!quote && *next != ' ')
      *end++ = (char)tolower((unsigned char)*next);
  }
  *end = '\0';
}

/// flang's scanner expands macros and INCLUDE, joins lines and drops comments.
void scanUnit(Task *task, const char *triple, Unit *unit) {
  if (!scanText(task, unit))
    return;
  const char *path = formatIn(task, "%s/statements", unit->compilers.folder);
  Compilers scan = unit->compilers;
  Words *options = &scan.options.flang;
  *options = (Words){0};
  addWords(task, options, "-E", "-fno-reformat", "-o", path, NULL);
  if (languageOf(unit->path) != LANGUAGE_FORTRAN)
    addWords(task, options, "-x", "f95-cpp-input",
             unit->ending[1] ? "-ffree-form" : "-ffixed-form", NULL);
  addAllWords(task, options, &unit->compilers.options.flang);
  Text text = {0};
  unit->isScanned =
      compileSource(task, &scan, unit->path, triple, (FlangReading){0}) &&
      readFile(task, path, &text);
  if (!unit->isScanned)
    return;
  squeeze(text.data);
  readStatements(task, text.data, unit);
  unit->isPortable &= !unit->defined.count && !unit->ending;
  free(text.data);
}

static bool defines(const Unit *unit, const char *module) {
  for (size_t i = 0; i < unit->defined.count; ++i)
    if (!strcmp(unit->defined.items[i], module))
      return true;
  return false;
}

/// A build may define one module in several programs, whose files it lists
/// together. So the nearest file that has it is taken.
static void visit(Unit *units, size_t count, size_t index, Order *order) {
  Unit *unit = &units[index];
  if (unit->isOrdered)
    return;
  unit->isOrdered = true;
  for (size_t i = 0; i < unit->used.count; ++i)
    for (size_t step = 0; step < 2 * count; ++step) {
      size_t other = step % 2 ? index - (step + 1) / 2 : index + step / 2;
      if (other < count && defines(&units[other], unit->used.items[i])) {
        visit(units, count, other, order);
        break;
      }
    }
  order->items[order->count++] = index;
}

Order orderByModules(Task *task, Unit *units, size_t count) {
  Order order = {allocateIn(task, count, sizeof *order.items), 0};
  for (size_t i = 0; i < count; ++i)
    if (units[i].isWanted)
      visit(units, count, i, &order);
  return order;
}
