// Makes a target object from a triple, an ABI name and features.
#include "BuiltinTypes.h"
#include "Triple.h"
#include "TypeContext.h"

#include <stdlib.h>
#include <string.h>

static const char separators[] = ", \t\r\n";

/// +1 or -1 by the last mention of a feature, 0 if there is none. With
/// `orExtension`, enabling "avx2" counts as enabling "avx".
static int featureState(const char *features, const char *name,
                        bool orExtension) {
  int state = 0;
  size_t nameLength = strlen(name);
  while (*(features += strspn(features, separators))) {
    bool enabled = *features != '-';
    features += *features == '+' || *features == '-';
    size_t length = strcspn(features, separators);
    if (length >= nameLength && !strncmp(features, name, nameLength) &&
        (length == nameLength || (enabled && orExtension)))
      state = enabled ? 1 : -1;
    features += length;
  }
  return state;
}

static uint8_t vectorRegisterSize(const TargetSpec *spec,
                                  const char *features) {
  uint8_t size = spec->vectorRegisterSize;
  uint8_t narrower = 0;
  for (const VectorFeature *feature = spec->vectorFeatures;
       feature && feature->prefix; ++feature) {
    int state = featureState(features, feature->prefix, true);
    if (state < 0) // Disabling a feature disables those built on it.
      return (uint8_t)minOf(size, narrower ? narrower : size);
    if (state > 0)
      size = (uint8_t)maxOf(size, feature->size);
    narrower = feature->size;
  }
  return size;
}

static const NamedABI *chooseABI(const NamedABI *abis, const char *name,
                                 const char *features) {
  for (const NamedABI *abi = abis; abi && abi->name; ++abi)
    if (*name ? !strcmp(name, abi->name)
              : !abi->needsFeature ||
                    featureState(features, abi->needsFeature, false) >= 0)
      return abi;
  return NULL;
}

static void *failUnknownABI(const KnownTarget *known, const char *name,
                            FirabiError *error) {
  char names[96] = "";
  for (const NamedABI *abi = known->spec->abis; abi && abi->name; ++abi) {
    strncat(names, *names ? ", " : "", sizeof names - strlen(names) - 1);
    strncat(names, abi->name, sizeof names - strlen(names) - 1);
  }
  return abiFail(error, FIRABI_UNKNOWN_TARGET,
                 "unknown ABI '%.40s' for %s, which has %s", name,
                 known->triple, *names ? names : "only its default ABI");
}

FirabiTarget *firabiTargetCreate(const char *triple, const char *abi,
                                 const char *features, FirabiError *error) {
  if (!triple)
    return abiFail(error, FIRABI_INVALID, "the target triple is NULL");
  const KnownTarget *known = abiFindKnownTarget(triple);
  if (!known)
    return abiFail(error, FIRABI_UNKNOWN_TARGET,
                   "unknown target '%.100s'; 'firabi targets' lists the known "
                   "ones",
                   triple);
  abi = abi ? abi : "";
  features = features ? features : "";
  const NamedABI *chosen = chooseABI(known->spec->abis, abi, features);
  if (*abi && !chosen)
    return failUnknownABI(known, abi, error);

  FirabiTarget *target = calloc(1, sizeof *target);
  if (!target)
    return abiFailOutOfMemory(error);
  target->spec = *known->spec;
  target->types.layout = known->spec->layout;
  target->types.triple = known->triple;
  target->abi = chosen ? *chosen : (NamedABI){.name = ""};
  if (target->abi.dataLayout)
    target->types.layout.llvm = target->abi.dataLayout;
  target->spec.vectorRegisterSize = vectorRegisterSize(known->spec, features);
  Layout *layout = &target->types.layout;
  if (layout->vectorsAlignToRegisters)
    layout->maxVectorAlignment = target->spec.vectorRegisterSize;
  else if (layout->vectorUnitAlignment && target->spec.vectorRegisterSize)
    layout->maxVectorAlignment = layout->vectorUnitAlignment;
  abiInitBuiltinTypes(&target->types);
  return target;
}

void firabiTargetDestroy(FirabiTarget *target) { free(target); }

FirabiTypeContext *firabiTypeContextCreate(const FirabiTarget *target,
                                           FirabiError *error) {
  if (!target)
    return abiFail(error, FIRABI_INVALID, "the target is NULL");
  return abiCreateTypeContext(&target->types, error);
}

const char *firabiGetKnownTriple(size_t index) {
  const KnownTarget *known = abiGetKnownTarget(index);
  return known ? known->triple : NULL;
}

const char *firabiTargetGetTriple(const FirabiTarget *target) {
  return target->types.triple;
}

const char *firabiTargetGetABI(const FirabiTarget *target) {
  return target->abi.name;
}

const char *firabiTargetGetKnownABI(const FirabiTarget *target, size_t index) {
  for (const NamedABI *abi = target->spec.abis; abi && abi->name; ++abi)
    if (index-- == 0)
      return abi->name;
  return NULL;
}

const char *firabiTargetGetDataLayout(const FirabiTarget *target) {
  return target->types.layout.llvm;
}

bool firabiTargetIsBigEndian(const FirabiTarget *target) {
  return target->types.layout.bigEndian;
}

unsigned firabiTargetGetPointerSize(const FirabiTarget *target) {
  return target->types.layout.pointerSize;
}
