#include "Reason.h"

void abiPrintNeed(const Printer *printer, const char *noun, uint64_t needed,
                  unsigned left) {
  abiPrintNumber(printer, "needs ", needed, " ");
  abiPrint(printer, noun);
  abiPrintNumber(printer, needed == 1 ? ", " : "s, ", left, " left: ");
}

void abiPrintReason(const Printer *printer, Reason reason) {
  static const char *const nouns[] = {[ANY_REGISTERS] = "register",
                                      [GENERAL_REGISTERS] = "GPR",
                                      [SSE_REGISTERS] = "SSE register",
                                      [XMM_REGISTERS] = "XMM register",
                                      [FLOAT_ARGUMENT_REGISTERS] = "FAR"};
  if (reason.registers)
    abiPrintNeed(printer, nouns[reason.registers], reason.needed, reason.left);
  abiPrint(printer, reason.text);
}
