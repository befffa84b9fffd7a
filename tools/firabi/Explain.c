#include "Explain.h"

#include "ByteMap.h"
#include "Text.h"

static void printPiece(Task *task, const json_t *piece) {
  const char *attributes = textOf(piece, "attributes");
  printf("    %-28s ", formatIn(task, "%s%s%s", textOf(piece, "type"),
                                *attributes ? " " : "", attributes));
  FOR_EACH(slot, piece, "slots") {
    const char *place = spellSlot(task, slot);
    fputs(slotIndex                        ? ", "
          : hasText(slot, "kind", "frame") ? "at "
                                           : "in ",
          stdout);
    printStyled(STYLE_PLACE, place, 0);
    if (json_is_true(json_object_get(slot, "holdsAddress")))
      fputs(" (its address)", stdout);
  }
  if (hasText(piece, "role", "length"))
    fputs(" (hidden length)", stdout);
  else if (hasText(piece, "role", "presence"))
    fputs(" (hidden: whether it is present)", stdout);
  else if (hasText(piece, "role", "padding"))
    fputs(" (skipped)", stdout);
  putchar('\n');
}

static void printValue(Task *task, const json_t *value) {
  fputs("\n  ", stdout);
  printStyled(STYLE_NAME, textOf(value, "name"), 0);
  printf(": %s", textOf(value, "type"));
  bool hasFields = json_array_size(json_object_get(value, "fields"));
  if (hasFields)
    printf(", %lld byte%s, aligned to %lld", numberOf(value, "size"),
           numberOf(value, "size") == 1 ? "" : "s",
           numberOf(value, "alignment"));
  putchar('\n');
  FOR_EACH(piece, value, "pieces") { printPiece(task, piece); }
  fputs("    ", stdout);
  printStyled(STYLE_QUIET, "why: ", 0);
  puts(textOf(value, "reason"));
  if (hasFields)
    printByteMap(task, value);
}

static void printLeftovers(const json_t *function) {
  int column = printf("\n  stack: %lld bytes; registers left:",
                      numberOf(function, "stackSize"));
  FOR_EACH(name, function, "registersLeft") {
    if (column > LINE_WIDTH - 8)
      column = printf("\n   ");
    column += printf(" %s", json_string_value(name));
  }
  puts(json_array_size(json_object_get(function, "registersLeft")) ? ""
                                                                   : " none");
}

void printExplanation(Task *task, const json_t *report) {
  const char *gap = "";
  FOR_EACH(function, report, "functions") {
    if (isRefused(function))
      continue;
    fputs(gap, stdout);
    gap = "\n";
    printHeading(function);
    printf(" on %s%s%s\n  %s\n", textOf(report, "target"),
           *textOf(report, "abi") ? ", " : "", textOf(report, "abi"),
           textOf(function, "declaration"));
    FOR_EACH(argument, function, "arguments") { printValue(task, argument); }
    if (json_is_object(json_object_get(function, "result")))
      printValue(task, json_object_get(function, "result"));
    printLeftovers(function);
  }
}
