#include "ByteMap.h"

#include "Arithmetic.h"
#include "Text.h"

#include <string.h>

enum { MARGIN = 11, MAX_COLUMNS = 32 };

/// A run of bytes with one field and one slot; either may be NULL.
typedef struct Column {
  long long begin, end;
  const json_t *owners[2];
  const char *labels[2];
  size_t width;
} Column;

/// Makes `candidate` the owner if it holds the column's first byte, and ends
/// the column where `candidate` begins or ends.
static void consider(Column *column, size_t row, const json_t *candidate) {
  long long begin = numberOf(candidate, "offset");
  long long end = begin + numberOf(candidate, "size");
  long long edge = begin > column->begin ? begin : end;
  if (edge > column->begin && edge < column->end)
    column->end = edge;
  if (begin <= column->begin && column->begin < end && !column->owners[row])
    column->owners[row] = candidate;
}

static const char *labelOfSlot(Task *task, const json_t *slot) {
  if (!slot)
    return "-";
  const char *place = spellSlot(task, slot);
  return json_is_true(json_object_get(slot, "holdsAddress"))
             ? formatIn(task, "*%s", place)
             : place;
}

static Column columnAt(Task *task, const json_t *value, long long begin) {
  Column column = {.begin = begin, .end = numberOf(value, "size")};
  FOR_EACH(field, value, "fields") { consider(&column, 0, field); }
  FOR_EACH(piece, value, "pieces") {
    FOR_EACH(slot, piece, "slots") { consider(&column, 1, slot); }
  }
  column.labels[0] =
      formatIn(task, "%.40s",
               column.owners[0] ? textOf(column.owners[0], "name") : "(pad)");
  column.labels[1] = labelOfSlot(task, column.owners[1]);
  column.width =
      maxOf(maxOf(strlen(column.labels[0]), strlen(column.labels[1])) + 3,
            (size_t)snprintf(NULL, 0, "%lld ", begin));
  return column;
}

static void printColumns(Column *columns, size_t count) {
  static const char *const titles[] = {"field", "in"};
  printf("    %-*s", MARGIN - 4, "byte");
  for (size_t i = 0; i < count; ++i)
    printf("%-*lld", (int)columns[i].width, columns[i].begin);
  printf("%lld\n", columns[count - 1].end);
  for (size_t row = 0; row < 2; ++row) {
    printf("    %-*s", MARGIN - 4, titles[row]);
    for (size_t i = 0; i < count; ++i) {
      const json_t *owner = columns[i].owners[row];
      bool continues = i && owner == columns[i - 1].owners[row];
      fputs(continues ? "  " : "| ", stdout);
      printStyled(!owner ? STYLE_QUIET
                  : row  ? STYLE_PLACE
                         : STYLE_PLAIN,
                  continues ? "" : columns[i].labels[row],
                  columns[i].width - 2);
    }
    puts("|");
  }
}

void printByteMap(Task *task, const json_t *value) {
  Column columns[MAX_COLUMNS];
  size_t count = 0;
  size_t width = MARGIN;
  unsigned lines = 0;
  long long size = numberOf(value, "size");
  for (long long begin = 0; begin < size; begin = columns[count++].end) {
    Column column = columnAt(task, value, begin);
    size_t edge = (size_t)snprintf(NULL, 0, "%lld", column.end);
    if (count && width + column.width + edge > LINE_WIDTH) {
      printColumns(columns, count);
      count = 0;
      width = MARGIN;
      ++lines;
    }
    columns[count] = column;
    width += column.width;
    if (lines == 16 && column.end < size) {
      printColumns(columns, 1);
      printf("    and %lld bytes more\n", size - column.end);
      return;
    }
  }
  printColumns(columns, count);
}
