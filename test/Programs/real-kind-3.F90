! Conversions of REAL(3), on the targets for which LLVM has it.
! targets: x86_64-* aarch64-* riscv64-* i686-* armv7-*
#define KIND_UNDER_TEST 3
#include "Inputs/narrow-real.inc"
