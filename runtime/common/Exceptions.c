// The entry points behind the IEEE modules' flags, halting and underflow modes.
// LLVM's know these only on glibc, and trap on PowerPC when asked about
// halting.
#include "Fenv.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __SSE__
#include <xmmintrin.h>

// flang's IEEE_DENORM is a flag of SSE that the C library may not know.
enum { DENORMAL = _MM_EXCEPT_DENORM, MASK_SHIFT = 7 };

static void setControl(unsigned bits, bool on) {
  _mm_setcsr(on ? _mm_getcsr() | bits : _mm_getcsr() & ~bits);
}
static unsigned getControl(void) { return _mm_getcsr(); }
#define FLUSH_TO_ZERO _MM_FLUSH_ZERO_ON

#elif defined __aarch64__
enum { DENORMAL = 0, MASK_SHIFT = 0 };

static unsigned getControl(void) {
  uint64_t fpcr;
  __asm__ volatile("mrs %0, fpcr" : "=r"(fpcr));
  return (unsigned)fpcr;
}
static void setControl(unsigned bits, bool on) {
  uint64_t fpcr = on ? getControl() | bits : getControl() & ~bits;
  __asm__ volatile("msr fpcr, %0" : : "r"(fpcr));
}
// FZ, and FZ16 for REAL(2).
#define FLUSH_TO_ZERO (1U << 24 | 1U << 19)

#elif defined __arm__
enum { DENORMAL = 0, MASK_SHIFT = 0 };

static unsigned getControl(void) { return __builtin_arm_get_fpscr(); }
static void setControl(unsigned bits, bool on) {
  __builtin_arm_set_fpscr(on ? getControl() | bits : getControl() & ~bits);
}
#define FLUSH_TO_ZERO (1U << 24)

#else
// Underflow is always gradual.
enum { DENORMAL = 0, MASK_SHIFT = 0 };

static unsigned getControl(void) { return 0; }
static void setControl(unsigned bits, bool on) { (void)bits, (void)on; }
#define FLUSH_TO_ZERO 0U
#endif

/// From a set of flang's IEEE_FLAG_TYPE values to one of <fenv.h>.
uint32_t _FortranAMapException(uint32_t flags) {
  static const uint32_t excepts[] = {FE_INVALID,  DENORMAL,     FE_DIVBYZERO,
                                     FE_OVERFLOW, FE_UNDERFLOW, FE_INEXACT};
  uint32_t set = 0;
  for (size_t i = 0; i < sizeof excepts / sizeof *excepts; ++i)
    if (flags >> i & 1)
      set |= excepts[i];
  return set;
}

void _FortranAfeclearexcept(uint32_t excepts) {
  feclearexcept((int)excepts);
  if (excepts & DENORMAL)
    setControl(DENORMAL, false);
}

void _FortranAferaiseexcept(uint32_t excepts) {
  feraiseexcept((int)excepts);
  if (excepts & DENORMAL)
    setControl(DENORMAL, true);
}

uint32_t _FortranAfetestexcept(uint32_t excepts) {
  return (uint32_t)fetestexcept((int)excepts) |
         (getControl() & DENORMAL & excepts);
}

void _FortranAfedisableexcept(uint32_t excepts) {
  fedisableexcept((int)excepts);
  if (excepts & DENORMAL)
    setControl(DENORMAL << MASK_SHIFT, true);
}

void _FortranAfeenableexcept(uint32_t excepts) {
  feenableexcept((int)excepts);
  if (excepts & DENORMAL)
    setControl(DENORMAL << MASK_SHIFT, false);
}

uint32_t _FortranAfegetexcept(void) {
  int excepts = fegetexcept();
  return (excepts < 0 ? 0 : (uint32_t)excepts) |
         (~getControl() >> MASK_SHIFT & DENORMAL);
}

/// Only a trial tells: on AArch64, traps are an option of the processor.
bool _FortranASupportHalting(uint32_t flags) {
  uint32_t excepts = _FortranAMapException(flags);
  fenv_t saved;
  fegetenv(&saved);
  // PowerPC and the x87 trap if an exception is enabled while its flag is set.
  feclearexcept(FE_ALL_EXCEPT);
  _FortranAfeenableexcept(excepts);
  bool halts = excepts && (_FortranAfegetexcept() & excepts) == excepts;
  fesetenv(&saved);
  return halts;
}

/// Whether underflow is gradual.
bool _FortranAGetUnderflowMode(void) { return !(getControl() & FLUSH_TO_ZERO); }

void _FortranASetUnderflowMode(bool isGradual) {
  setControl(FLUSH_TO_ZERO, !isGradual);
}

size_t _FortranAGetModesTypeSize(void) { return sizeof(femode_t); }

size_t _FortranAGetStatusTypeSize(void) { return sizeof(fenv_t); }
