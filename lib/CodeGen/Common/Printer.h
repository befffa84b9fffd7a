// Text output through the user's callback.
#ifndef FIRABI_PRINTER_H
#define FIRABI_PRINTER_H

#include "firabi/Support.h"

typedef struct Printer {
  FirabiPrintCallback callback;
  void *userData;
} Printer;

void abiPrint(const Printer *printer, const char *text);
void abiPrintNumber(const Printer *printer, const char *before, uint64_t number,
                    const char *after);

#endif
