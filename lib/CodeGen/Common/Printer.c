#include "Printer.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void abiPrint(const Printer *printer, const char *text) {
  printer->callback(text, strlen(text), printer->userData);
}

void abiPrintNumber(const Printer *printer, const char *before, uint64_t number,
                    const char *after) {
  char digits[24];
  snprintf(digits, sizeof digits, "%" PRIu64, number);
  abiPrint(printer, before);
  abiPrint(printer, digits);
  abiPrint(printer, after);
}
