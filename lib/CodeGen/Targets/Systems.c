#include "Systems.h"

#include "firabi/Type.h"

#include <string.h>

static void setFastSizes(Layout *layout, uint8_t of8, uint8_t of16,
                         uint8_t of32) {
  memcpy(layout->fastSizes, (uint8_t[]){of8, of16, of32}, 3);
}

/// These are the C library's choice, not the compiler's.
static void chooseFastSizes(const System *system, Layout *layout) {
  OS os = system->os;
  Environment environment = system->environment;
  if (environment == ENV_MUSL || environment == ENV_OHOS ||
      os == OS_EMSCRIPTEN || isMicrosoft(system))
    setFastSizes(layout, 1, 4, 4);
  else if (os == OS_LINUX || os == OS_HURD || environment == ENV_CYGWIN)
    setFastSizes(layout, 1, layout->pointerSize, layout->pointerSize);
  else if (os == OS_FREEBSD || os == OS_OPENBSD || os == OS_DRAGONFLY)
    setFastSizes(layout, 4, 4, 4);
  else if (os == OS_NONE || os == OS_WINDOWS || os == OS_DARWIN ||
           os == OS_WASI || os == OS_UEFI || os == OS_MCU || os == OS_AMDHSA)
    setFastSizes(layout, 1, 2, 4);
}

void abiApplySystem(const System *system, Layout *layout) {
  if (!layout->longSize)
    layout->longSize = layout->pointerSize;
  if (!layout->wcharSize)
    layout->wcharSize = 4;
  if (!layout->longDouble)
    layout->longDouble = FIRABI_SCALAR_DOUBLE;
  layout->hasInt128 |= layout->pointerSize == 8;
  chooseFastSizes(system, layout);
  if (system->os == OS_WINDOWS && system->environment == ENV_MSVC)
    layout->recordRules = RULES_MICROSOFT;
  if (system->os == OS_WINDOWS && system->environment == ENV_GNU)
    layout->recordRules = RULES_MS_STRUCT;
}

const char *abiLayoutForFormat(const System *system, const char *elf,
                               const char *machO, const char *coff) {
  if (system->format == FORMAT_MACHO)
    return machO;
  return system->format == FORMAT_COFF &&
                 (system->os == OS_WINDOWS || system->os == OS_UEFI)
             ? coff
             : elf;
}

void abiApplyWindows(Layout *layout) {
  layout->wcharSize = 2;
  layout->unsignedWChar = true;
  layout->unsignedChar = false;
  layout->longSize = 4;
}
