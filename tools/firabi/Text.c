#include "Text.h"

#include "Arithmetic.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void printStyled(Style style, const char *text, size_t width) {
  static const char *const codes[] = {"1", "36", "2", "1;33"};
  const char *refusal = getenv("NO_COLOR");
  bool inColor =
      style != STYLE_PLAIN && !(refusal && *refusal) && isatty(STDOUT_FILENO);
  if (inColor)
    printf("\033[%sm%s\033[0m", codes[style], text);
  else
    fputs(text, stdout);
  printf("%*s", (int)(width - minOf(width, strlen(text))), "");
}

void printHeading(const json_t *function) {
  printStyled(STYLE_NAME, textOf(function, "name"), 0);
  if (!hasText(function, "symbol", textOf(function, "name")))
    printf(" (%s)", textOf(function, "symbol"));
}

void printJSON(Task *task, const json_t *document) {
  enum { JSON_VERSION = 1 };
  json_t *versioned = checkIn(task, json_pack("{si}", "version", JSON_VERSION));
  json_object_update(versioned, (json_t *)document);
  json_dumpf(versioned, stdout, JSON_INDENT(2));
  putchar('\n');
  json_decref(versioned);
}
