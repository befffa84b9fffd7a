// Why a value travels as it does. Nothing is formatted until someone asks.
#ifndef FIRABI_REASON_H
#define FIRABI_REASON_H

#include "Printer.h"

typedef enum RegisterKind {
  NO_REGISTERS,
  ANY_REGISTERS,
  GENERAL_REGISTERS,
  SSE_REGISTERS,
  XMM_REGISTERS,
  FLOAT_ARGUMENT_REGISTERS
} RegisterKind;

typedef struct Reason {
  const char *text;
  /// Where the budget decided: so many registers were needed, and so many left.
  uint32_t needed;
  uint8_t left;
  uint8_t registers; ///< A RegisterKind.
} Reason;

void abiPrintReason(const Printer *printer, Reason reason);

/// Prints "needs 2 GPRs, 1 left: ".
void abiPrintNeed(const Printer *printer, const char *noun, uint64_t needed,
                  unsigned left);

#endif
