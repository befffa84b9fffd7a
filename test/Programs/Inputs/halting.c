// Sees from C whether an overflow really traps when the runtime says it can.
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

// NOLINTBEGIN(bugprone-reserved-identifier)
uint32_t _FortranAMapException(uint32_t flags);
bool _FortranASupportHalting(uint32_t flags);
void _FortranAfeenableexcept(uint32_t excepts);
uint32_t _FortranAfegetexcept(void);
uint32_t _FortranAfetestexcept(uint32_t excepts);
// NOLINTEND(bugprone-reserved-identifier)

enum { IEEE_OVERFLOW = 8 };

static volatile bool isSupported;

static void finish(int number) { _Exit(number != SIGFPE || !isSupported); }

static void overflow(void) {
  volatile double huge = 1e300;
  huge *= huge;
}

void trap_if_supported(void) {
  uint32_t excepts = _FortranAMapException(IEEE_OVERFLOW);
  // To ask changes nothing, even when the flag is set.
  overflow();
  isSupported = _FortranASupportHalting(IEEE_OVERFLOW);
  if (_FortranAfegetexcept() || !_FortranAfetestexcept(excepts))
    _Exit(2);
  signal(SIGFPE, finish);
  _FortranAfeenableexcept(excepts);
  overflow();
  overflow(); // The x87 traps at its next instruction.
  _Exit(isSupported ? 3 : 0);
}
