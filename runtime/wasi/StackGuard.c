// Debian builds compiler-rt with a stack protector, and its WASI C library has
// none. Without these, the remainder of an INTEGER(16) does not link.
#include <stdint.h>

__attribute__((weak)) uintptr_t __stack_chk_guard = 0xff0a0d00;

__attribute__((weak)) _Noreturn void __stack_chk_fail(void) {
  __builtin_trap();
}
