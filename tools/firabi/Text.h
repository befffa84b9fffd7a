// Pieces of text that the reports share.
#ifndef FIRABI_TEXT_H
#define FIRABI_TEXT_H

#include "Json.h"

enum { LINE_WIDTH = 100 };

typedef enum Style {
  STYLE_NAME,
  STYLE_PLACE,
  STYLE_QUIET,
  STYLE_DIFFERENT,
  STYLE_PLAIN
} Style;

/// Prints `text` in colour where that is wanted, padded to `width`.
void printStyled(Style style, const char *text, size_t width);

/// The procedure's name, and its symbol if that is another.
void printHeading(const json_t *function);

/// With its version.
void printJSON(Task *task, const json_t *document);

#endif
