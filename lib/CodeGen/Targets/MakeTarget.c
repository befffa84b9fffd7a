// Makes a target object from a triple, an ABI name and features.
#include "BuiltinTypes.h"
#include "Patterns.h"
#include "Systems.h"
#include "TargetNames.h"
#include "TypeContext.h"

#include <stdlib.h>
#include <string.h>

static bool failUnknownABI(const FirabiTarget *target, const char *name,
                           FirabiError *error) {
  char names[96] = "";
  const char *known = NULL;
  for (size_t i = 0; (known = firabiTargetGetKnownABI(target, i)); ++i) {
    strncat(names, i ? ", " : "", sizeof names - strlen(names) - 1);
    strncat(names, known, sizeof names - strlen(names) - 1);
  }
  bool namesDefault = target->spec.abis && *target->spec.abis->name;
  return abiFail(error, FIRABI_UNKNOWN_TARGET,
                 "unknown ABI '%.40s' for %s, which has %s%s", name,
                 target->types.triple,
                 namesDefault ? ""
                 : *names     ? "its default ABI and "
                              : "only its default ABI",
                 names);
}

static bool chooseABI(FirabiTarget *target, const char *name,
                      FirabiError *error) {
  const NamedABI *abis = target->spec.abis;
  target->abi = abis ? abis[target->spec.defaultABI] : (NamedABI){.name = ""};
  for (; *name && abis && abis->name; ++abis)
    if (!strcmp(name, abis->name) ||
        (abis->alias && !strcmp(name, abis->alias))) {
      target->abi = *abis;
      return true;
    }
  return !*name || failUnknownABI(target, name, error);
}

static System completeSystem(const Triple *triple) {
  System system = triple->isBare ? abiUsualSystemOf(triple) : triple->system;
  if (system.os == OS_WINDOWS && !system.environment &&
      (!system.format || system.format == FORMAT_COFF))
    system.environment = ENV_MSVC;
  if (system.os == OS_WINDOWS && system.environment == ENV_GNU &&
      (system.traits &
       ~(unsigned)(TRAIT_ARM64EC | TRAIT_SPE | TRAIT_NEWER_X86)))
    system.environment = ENV_OTHER; // Only plain "gnu" is MinGW.
  if (system.os == OS_DARWIN || system.format == FORMAT_MACHO)
    system.traits &= ~(unsigned)TRAIT_ARM64EC;
  if (!system.format)
    system.format = system.os == OS_DARWIN ? FORMAT_MACHO
                    : system.os == OS_WINDOWS || system.os == OS_UEFI
                        ? FORMAT_COFF
                        : FORMAT_ELF;
  return system;
}

static bool initTarget(FirabiTarget *target, Triple triple, const char *abi,
                       const char *features, FirabiError *error) {
  target->system = triple.system = completeSystem(&triple);
  target->spec = *triple.spec;
  target->types.triple = abiNameOf(&triple);
  const char *refusal =
      target->spec.adapt ? target->spec.adapt(target, features) : NULL;
  if (refusal)
    return abiFail(error, FIRABI_UNKNOWN_TARGET, "firabi has no rules for %s",
                   refusal);
  if (!chooseABI(target, abi, error))
    return false;
  if (target->abi.stubs)
    target->spec.toolchain.stubs = target->abi.stubs;
  Layout *layout = &target->types.layout;
  *layout = target->spec.layout;
  if (target->abi.dataLayout)
    layout->llvm = target->abi.dataLayout;
  layout->alignsBitsFirst = target->abi.followsGCC;
  abiApplySystem(&target->system, layout);
  abiInitBuiltinTypes(&target->types);
  return true;
}

enum { MAX_NEEDED_FEATURES = 32, MAX_CANONICAL_TRIPLE = 48 };

static void keepFeatures(FirabiTarget *target, const char *given) {
  const char *needed =
      target->abi.features ? target->abi.features : target->spec.features;
  char *next = target->features;
  for (; needed && *needed; ++needed)
    *next++ = *needed;
  while (*(given += strspn(given, ", \t\r\n"))) {
    size_t length = strcspn(given, ", \t\r\n");
    if (next != target->features)
      *next++ = ',';
    if (*given != '+' && *given != '-')
      *next++ = '+';
    next = (char *)memcpy(next, given, length) + length;
    given += length;
  }
}

/// The canonical triple would lose the version of Arm, a simulator and much
/// else. An architecture alone has its usual system.
static void keepTriple(FirabiTarget *target, const char *given, char *next) {
  const char *canonical = target->types.triple;
  given += strspn(given, " \t\r\n");
  size_t end = strcspn(given, " \t\r\n");
  size_t length = strncmp(given, "x86-64", 6) ? strcspn(given, "- \t\r\n") : 6;
  bool isBare = length == end;
  bool isKept = isBare
                    ? abiMatchesAny(given, length, "armv* thumbv* x86_64h")
                    : !abiMatchesAny(given, length,
                                     "x86-64 x64 x86 rv* riscv64gc riscv32gc "
                                     "loong64 ppc64el sparcv8");
  target->llvmTriple = next;
  strncat(next, isKept ? given : canonical,
          isKept ? length : strcspn(canonical, "-"));
  const char *rest =
      isBare ? canonical + strcspn(canonical, "-") : given + length;
  strncat(next, rest, isBare ? strlen(rest) : end - length);
  for (; *next; ++next)
    *next = (char)(*next >= 'A' && *next <= 'Z' ? *next - 'A' + 'a' : *next);
}

bool abiIsTripleOf(const FirabiTarget *target, const char *triple) {
  Triple parsed;
  if (!abiParseTriple(triple, &parsed, NULL))
    return false;
  parsed.system = completeSystem(&parsed);
  return abiNameOf(&parsed) == target->types.triple;
}

FirabiTarget *firabiTargetCreate(const char *triple, const char *abi,
                                 const char *features, FirabiError *error) {
  if (!triple)
    return abiFail(error, FIRABI_INVALID, "the target triple is NULL");
  Triple parsed;
  if (!abiParseTriple(triple, &parsed, error))
    return NULL;
  features = features ? features : "";
  size_t room = MAX_NEEDED_FEATURES + 2 * strlen(features);
  FirabiTarget *target =
      calloc(1, sizeof *target + room + MAX_CANONICAL_TRIPLE + strlen(triple));
  if (!target)
    return abiFailOutOfMemory(error);
  if (initTarget(target, parsed, abi ? abi : "", features, error)) {
    keepFeatures(target, features);
    keepTriple(target, triple, target->features + room);
    return target;
  }
  free(target);
  return NULL;
}

void firabiTargetDestroy(FirabiTarget *target) { free(target); }

FirabiTypeContext *firabiTypeContextCreate(const FirabiTarget *target,
                                           FirabiError *error) {
  if (!target)
    return abiFail(error, FIRABI_INVALID, "the target is NULL");
  return abiCreateTypeContext(&target->types, error);
}

const char *firabiTargetGetTriple(const FirabiTarget *target) {
  return target->types.triple;
}

const char *firabiTargetGetABI(const FirabiTarget *target) {
  return target->abi.name;
}

const char *firabiTargetGetKnownABI(const FirabiTarget *target, size_t index) {
  for (const NamedABI *abi = target->spec.abis; abi && abi->name; ++abi)
    if (*abi->name && index-- == 0)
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
