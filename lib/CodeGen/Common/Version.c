#include "firabi/Support.h"

#define SPELL(number) #number
#define SPELL_VERSION(major, minor, patch)                                     \
  SPELL(major) "." SPELL(minor) "." SPELL(patch)

const char *firabiGetVersion(void) {
  return SPELL_VERSION(FIRABI_VERSION_MAJOR, FIRABI_VERSION_MINOR,
                       FIRABI_VERSION_PATCH);
}
