#include "Table.h"

#include "Arithmetic.h"
#include "Text.h"

#include <string.h>

/// A grid of cells, each a list of lines. Its first row is the heading.
typedef struct Table {
  size_t numRows, numColumns;
  Words *cells;
  size_t *widths;
} Table;

static const char mark[] = "* ";

static Table createTable(Task *task, size_t numRows, size_t numColumns) {
  return (Table){numRows, numColumns,
                 allocateIn(task, numRows * numColumns, sizeof(Words)),
                 allocateIn(task, numColumns, sizeof(size_t))};
}

static Words *cellOf(const Table *table, size_t row, size_t column) {
  return &table->cells[row * table->numColumns + column];
}

/// Adds `text` to a cell, broken at spaces into lines of at most `limit`.
static void addLines(Task *task, Table *table, size_t row, size_t column,
                     const char *text, size_t limit) {
  do {
    size_t length = minOf(strlen(text), limit);
    const char *space = text[length] ? memrchr(text, ' ', length + 1) : NULL;
    length = space && space > text + 2 ? (size_t)(space - text) : length;
    char *line = formatIn(task, "%.*s", (int)length, text);
    addWord(task, cellOf(table, row, column), line);
    table->widths[column] = maxOf(table->widths[column], length);
    text += length + (text[length] == ' ');
  } while (*text);
}

static size_t widthOf(const Table *table) {
  size_t width = 0;
  for (size_t i = 0; i < table->numColumns; ++i)
    width += table->widths[i] + (i ? 3 : 0);
  return width;
}

static void printRow(const Table *table, size_t row) {
  size_t height = 0;
  for (size_t i = 0; i < table->numColumns; ++i)
    height = maxOf(height, cellOf(table, row, i)->count);
  for (size_t line = 0; line < height; ++line)
    for (size_t i = 0; i < table->numColumns; ++i) {
      const Words *cell = cellOf(table, row, i);
      const char *text = line < cell->count ? cell->items[line] : "";
      bool isLast = i + 1 == table->numColumns;
      fputs(!i ? "" : isLast && !*text ? " |" : " | ", stdout);
      printStyled(!row                     ? STYLE_NAME
                  : startsWith(text, mark) ? STYLE_DIFFERENT
                                           : STYLE_PLAIN,
                  text, isLast ? 0 : table->widths[i]);
      fputs(isLast ? "\n" : "", stdout);
    }
}

static void printText(const Table *table) {
  for (size_t row = 0; row < table->numRows; ++row) {
    for (size_t i = 0; row && i < table->numColumns; ++i) {
      fputs(i ? "-+-" : "", stdout);
      for (size_t j = 0; j < table->widths[i]; ++j)
        putchar('-');
    }
    fputs(row ? "\n" : "", stdout);
    printRow(table, row);
  }
}

static void printMarkdownLine(const char *text) {
  bool isMarked = startsWith(text, mark);
  fputs(isMarked ? "**" : "", stdout);
  for (text += isMarked ? 2 : strspn(text, " "); *text; ++text)
    printf(strchr("|*<", *text) ? "\\%c" : "%c", *text);
  fputs(isMarked ? "**" : "", stdout);
}

static void printMarkdown(const Table *table) {
  for (size_t row = 0; row < table->numRows; ++row) {
    for (size_t i = 0; i < table->numColumns; ++i) {
      const Words *cell = cellOf(table, row, i);
      fputs(i ? " | " : "| ", stdout);
      for (size_t line = 0; line < cell->count; ++line) {
        fputs(line ? "<br>" : "", stdout);
        printMarkdownLine(cell->items[line]);
      }
    }
    puts(" |");
    for (size_t i = 0; !row && i <= table->numColumns; ++i)
      fputs(i < table->numColumns ? "|---" : "|\n", stdout);
  }
}

static json_t *factOf(const json_t *group, size_t value, const char *key) {
  return json_object_get(
      json_array_get(json_object_get(group, "values"), value), key);
}

/// What the most targets say of a value; `isShared` if no target differs.
static json_t *usualFact(const json_t *function, size_t value, const char *key,
                         bool *isShared) {
  json_t *usual = NULL;
  size_t most = 0;
  *isShared = true;
  FOR_EACH(group, function, "groups") {
    json_t *fact = factOf(group, value, key);
    size_t votes = 0;
    FOR_EACH(other, function, "groups") {
      json_t *otherFact = factOf(other, value, key);
      if (json_equal(fact, otherFact))
        votes += json_array_size(json_object_get(other, "targets"));
      else if (fact && otherFact)
        *isShared = false;
    }
    usual = votes > most ? fact : usual;
    most = maxOf(most, votes);
  }
  return usual;
}

static void addFact(Task *task, Table *table, size_t row, size_t column,
                    bool isUsual, const char *text, size_t limit) {
  char *line = formatIn(task, "%s%s", isUsual ? "  " : mark, text);
  addLines(task, table, row, column, line, limit);
}

/// Sizes and offsets are shown only where targets differ on them.
static void addLayout(Task *task, Table *table, size_t row, size_t column,
                      const json_t *function, const json_t *group, size_t index,
                      size_t limit) {
  bool sameSize = true;
  bool sameOffsets = true;
  json_t *value = json_array_get(json_object_get(group, "values"), index);
  bool isUsual = json_equal(usualFact(function, index, "size", &sameSize),
                            factOf(group, index, "size"));
  isUsual &= json_equal(usualFact(function, index, "offsets", &sameOffsets),
                        factOf(group, index, "offsets"));
  if (sameSize && sameOffsets)
    return;
  Words words = {0};
  addWord(task, &words,
          formatIn(task, "%lld bytes%s", numberOf(value, "size"),
                   sameOffsets ? "" : ", fields at"));
  FOR_EACH(offset, sameOffsets ? NULL : value, "offsets") {
    addWord(task, &words,
            formatIn(task, "%lld", (long long)json_integer_value(offset)));
  }
  const char *text = joinWords(task, &words, " ");
  addFact(task, table, row, column, isUsual, text, limit);
}

static void addValue(Task *task, Table *table, size_t row, size_t column,
                     const json_t *function, const json_t *group, size_t index,
                     size_t limit) {
  const json_t *value = json_array_get(json_object_get(group, "values"), index);
  if (!value) {
    if (!index)
      addFact(task, table, row, column, false, textOf(group, "error"), limit);
    return;
  }
  bool isShared = true;
  bool isUsual = json_equal(usualFact(function, index, "how", &isShared),
                            json_object_get(value, "how"));
  char *text = *textOf(value, "places")
                   ? formatIn(task, "%s (%s)", textOf(value, "how"),
                              textOf(value, "places"))
                   : formatIn(task, "%s", textOf(value, "how"));
  addFact(task, table, row, column, isUsual, text, limit);
  addLayout(task, table, row, column, function, group, index, limit);
}

static void addTargets(Task *task, Table *table, size_t row, size_t column,
                       const json_t *group) {
  FOR_EACH(target, group, "targets") {
    addLines(task, table, row, column, json_string_value(target), LINE_WIDTH);
  }
}

/// The values of the group that has the most.
static const json_t *longestValues(const json_t *function) {
  const json_t *longest = NULL;
  FOR_EACH(group, function, "groups") {
    const json_t *values = json_object_get(group, "values");
    longest =
        json_array_size(values) >= json_array_size(longest) ? values : longest;
  }
  return longest;
}

/// Groups across and values down, or the other way round.
static Table layOutGrid(Task *task, const json_t *function, bool groupsAcross,
                        size_t limit) {
  const json_t *values = longestValues(function);
  size_t numGroups = json_array_size(json_object_get(function, "groups"));
  size_t numValues = maxOf(json_array_size(values), 1);
  Table table = groupsAcross ? createTable(task, numValues + 1, numGroups + 1)
                             : createTable(task, numGroups + 1, numValues + 1);
  addLines(task, &table, 0, 0, groupsAcross ? "" : "targets", limit);
  for (size_t i = 1; i <= numValues; ++i)
    addLines(task, &table, groupsAcross ? i : 0, groupsAcross ? 0 : i,
             textOf(json_array_get(values, i - 1), "name"), limit);
  FOR_EACH(group, function, "groups") {
    size_t place = groupIndex + 1;
    addTargets(task, &table, groupsAcross ? 0 : place, groupsAcross ? place : 0,
               group);
    for (size_t i = 1; i <= numValues; ++i)
      addValue(task, &table, groupsAcross ? i : place, groupsAcross ? place : i,
               function, group, i - 1, limit);
  }
  return table;
}

/// A row for each group, with its values one below another: this always fits.
static Table layOutList(Task *task, const json_t *function) {
  enum { NAME_WIDTH = 20, HOW_WIDTH = LINE_WIDTH - 24 - NAME_WIDTH - 6 };
  Table table = createTable(
      task, json_array_size(json_object_get(function, "groups")) + 1, 3);
  addLines(task, &table, 0, 0, "targets", LINE_WIDTH);
  addLines(task, &table, 0, 1, "value", LINE_WIDTH);
  addLines(task, &table, 0, 2, "  how it travels", LINE_WIDTH);
  FOR_EACH(group, function, "groups") {
    size_t row = groupIndex + 1;
    const json_t *values = json_object_get(group, "values");
    addTargets(task, &table, row, 0, group);
    for (size_t i = 0; i < maxOf(json_array_size(values), 1); ++i) {
      addLines(task, &table, row, 1, textOf(json_array_get(values, i), "name"),
               NAME_WIDTH);
      addValue(task, &table, row, 2, function, group, i, HOW_WIDTH);
      Words *names = cellOf(&table, row, 1);
      Words *hows = cellOf(&table, row, 2);
      while (names->count != hows->count)
        addWord(task, names->count < hows->count ? names : hows, "");
    }
  }
  return table;
}

static Table layOut(Task *task, const json_t *function, Format format) {
  enum { CELL_WIDTH = 36 };
  for (int groupsAcross = 1; groupsAcross >= 0; --groupsAcross) {
    Table table = layOutGrid(task, function, groupsAcross,
                             format == FORMAT_TEXT ? CELL_WIDTH : SIZE_MAX);
    if (widthOf(&table) <= LINE_WIDTH ||
        (format == FORMAT_MARKDOWN && !groupsAcross))
      return table;
  }
  return layOutList(task, function);
}

void printComparison(Task *task, const json_t *comparison, Format format) {
  FOR_EACH(function, comparison, "functions") {
    if (format == FORMAT_TEXT)
      printHeading(function);
    else
      printf("### `%s`", textOf(function, "name"));
    fputs("\n\n", stdout);
    Table table = layOut(task, function, format);
    (format == FORMAT_TEXT ? printText : printMarkdown)(&table);
    putchar('\n');
  }
  printf("%s differs from the most common answer. GPR: general register; FPR: "
         "floating-point or vector.\n",
         format == FORMAT_TEXT ? "*" : "Bold");
}
