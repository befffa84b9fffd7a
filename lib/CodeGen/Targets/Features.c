#include "Features.h"

#include "Patterns.h"

#include <string.h>

FeatureState abiImpliedState(const char *features, const char *enablers,
                             const char *disablers) {
  static const char separators[] = ", \t\r\n";
  FeatureState state = FEATURE_UNSAID;
  while (*(features += strspn(features, separators))) {
    bool enables = *features != '-';
    features += *features == '+' || *features == '-';
    size_t length = strcspn(features, separators);
    if (abiMatchesAny(features, length, enables ? enablers : disablers))
      state = enables ? FEATURE_ON : FEATURE_OFF;
    features += length;
  }
  return state;
}
