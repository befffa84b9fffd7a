// Reads a list of features, such as "+avx,-sse4a".
#ifndef FIRABI_FEATURES_H
#define FIRABI_FEATURES_H

#include <stdbool.h>

typedef enum FeatureState {
  FEATURE_OFF = -1,
  FEATURE_UNSAID,
  FEATURE_ON
} FeatureState;

/// The last word on a feature. It is on after one of `enablers`, which imply
/// it, is enabled, and off after one of `disablers`, which it needs, is
/// disabled. Both are patterns for abiMatchesAny.
FeatureState abiImpliedState(const char *features, const char *enablers,
                             const char *disablers);

static inline FeatureState abiFeatureState(const char *features,
                                           const char *name) {
  return abiImpliedState(features, name, name);
}

static inline bool abiHasFeature(const char *features, const char *name) {
  return abiFeatureState(features, name) == FEATURE_ON;
}

static inline bool abiLacksFeature(const char *features, const char *name) {
  return abiFeatureState(features, name) == FEATURE_OFF;
}

#endif
