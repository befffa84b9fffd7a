#include "Explain.h"

#include "ByteMap.h"
#include "Text.h"
#include "Tool.h"

#include <stdlib.h>

static void printPiece(const json_t *piece) {
  char *llvm = format("%s", textOf(piece, "type"));
  if (*textOf(piece, "attributes"))
    append(&llvm, " ", textOf(piece, "attributes"));
  printf("    %-28s ", llvm);
  free(llvm);
  FOR_EACH(slot, piece, "slots") {
    char *place = spellSlot(slot);
    fputs(slotIndex                        ? ", "
          : hasText(slot, "kind", "frame") ? "at "
                                           : "in ",
          stdout);
    printStyled(STYLE_PLACE, place, 0);
    if (json_is_true(json_object_get(slot, "holdsAddress")))
      fputs(" (its address)", stdout);
    free(place);
  }
  if (hasText(piece, "role", "length"))
    fputs(" (hidden length)", stdout);
  else if (hasText(piece, "role", "padding"))
    fputs(" (skipped)", stdout);
  putchar('\n');
}

static void printValue(const json_t *value) {
  fputs("\n  ", stdout);
  printStyled(STYLE_NAME, textOf(value, "name"), 0);
  printf(": %s", textOf(value, "type"));
  bool hasFields = json_array_size(json_object_get(value, "fields"));
  if (hasFields)
    printf(", %lld byte%s, aligned to %lld", numberOf(value, "size"),
           numberOf(value, "size") == 1 ? "" : "s",
           numberOf(value, "alignment"));
  putchar('\n');
  FOR_EACH(piece, value, "pieces") { printPiece(piece); }
  fputs("    ", stdout);
  printStyled(STYLE_QUIET, "why: ", 0);
  puts(textOf(value, "reason"));
  if (hasFields)
    printByteMap(value);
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

void printExplanation(const json_t *report) {
  FOR_EACH(function, report, "functions") {
    fputs(functionIndex ? "\n" : "", stdout);
    printHeading(function);
    printf(" on %s%s%s\n  %s\n", textOf(report, "target"),
           *textOf(report, "abi") ? ", " : "", textOf(report, "abi"),
           textOf(function, "declaration"));
    FOR_EACH(argument, function, "arguments") { printValue(argument); }
    if (json_is_object(json_object_get(function, "result")))
      printValue(json_object_get(function, "result"));
    printLeftovers(function);
  }
}
