#include "firabi/Target.h"
#include <string.h>
static inline bool isHost(const FirabiTarget *target) {
  return !strcmp(firabiTargetGetTriple(target), "x86_64-linux-gnu");
}
