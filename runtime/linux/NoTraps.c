// RISC-V has no traps for IEEE exceptions. glibc's functions for them do as
// these do, but make the linker warn of each program that uses NEAREST or the
// IEEE modules.
#include <fenv.h>

#ifdef __riscv
int feenableexcept(int excepts) { return excepts ? -1 : 0; }

int fedisableexcept(int excepts) {
  (void)excepts;
  return 0;
}

int fegetexcept(void) { return 0; }
#endif
