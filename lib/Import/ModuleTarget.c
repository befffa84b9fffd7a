#include "ModuleTarget.h"

#include "Errors.h"
#include "FIRTargets.h"
#include "Inspect.h"
#include "Patterns.h"
#include "TargetSpec.h"

#include <stdio.h>

static bool isGiven(const char *option) { return option && *option; }

const char *ownTripleOf(MlirOperation module, Arena *arena) {
  MlirStringRef triple = stringOf(attributeOf(module, "llvm.target_triple"));
  // To LLVM an architecture alone has no system; to firabi it has its usual
  // one.
  if (triple.length && !memchr(triple.data, '-', triple.length)) {
    static const char noSystem[] = "-unknown-unknown";
    char *whole = arenaAllocate(arena, triple.length + sizeof noSystem, 1);
    if (whole)
      snprintf(whole, triple.length + sizeof noSystem, "%.*s%s",
               SPELLED(triple), noSystem);
    return whole;
  }
  if (triple.length)
    return copyString(arena, triple);
  MlirAttribute targets = attributeOf(module, "targets");
  if (!targets.ptr || !mlirAttributeIsAArray(targets) ||
      !mlirArrayAttrGetNumElements(targets))
    return NULL;
  MlirStringRef dialect = mlirDialectGetNamespace(
      mlirAttributeGetDialect(mlirArrayAttrGetElement(targets, 0)));
  if (mlirStringRefEqual(dialect, str("nvvm")))
    return "nvptx64-nvidia-cuda";
  return mlirStringRefEqual(dialect, str("rocdl")) ? "amdgcn-amd-amdhsa" : NULL;
}

static MlirStringRef abiOf(MlirOperation module) {
  for (MlirOperation op = mlirBlockGetFirstOperation(entryBlockOf(module));
       op.ptr; op = mlirOperationGetNextInBlock(op)) {
    if (!isNamed(op, "llvm.module_flags"))
      continue;
    MlirStringRef abi = stringOf(firModuleFlagsLookup(op, str("target-abi")));
    if (abi.length)
      return abi;
  }
  return str("");
}

/// The canonical spelling of a triple, or NULL if it is unknown.
static const char *canonicalTriple(const char *triple, FirabiError *error) {
  FirabiTarget *target = firabiTargetCreate(triple, NULL, NULL, error);
  const char *canonical = target ? firabiTargetGetTriple(target) : NULL;
  firabiTargetDestroy(target);
  return canonical;
}

static const char *tripleToRecord(const char *given, Arena *arena) {
  FirabiTarget *target = firabiTargetCreate(given, NULL, NULL, NULL);
  const char *own = target ? copyString(arena, str(target->llvmTriple)) : NULL;
  firabiTargetDestroy(target);
  return own ? own : given;
}

static MlirAttribute chooseString(MlirOperation module, const char *option,
                                  const char *name, bool inherit) {
  if (isGiven(option))
    return mlirStringAttrGet(mlirOperationGetContext(module), str(option));
  MlirAttribute own = attributeOf(module, name);
  return inherit && stringOf(own).length ? own : (MlirAttribute){0};
}

/// Accepts blanks around features, and a missing plus sign.
static MlirAttribute parseFeatures(MlirContext context, const char *text,
                                   Arena *arena) {
  static const char separators[] = ", \t\r\n";
  char *clean = arenaAllocate(arena, strlen(text) + 1, 2);
  size_t length = 0;
  while (clean && *(text += strspn(text, separators))) {
    if (length)
      clean[length++] = ',';
    if (*text != '+' && *text != '-')
      clean[length++] = '+';
    for (; *text && !strchr(separators, *text); ++text)
      clean[length++] = *text;
  }
  return clean ? firTargetFeaturesGet(context, str(clean)) : (MlirAttribute){0};
}

static bool isAnyOf(MlirStringRef name, const char *patterns) {
  return abiMatchesAny(name.data, name.length, patterns);
}

/// Those of a processor that bear on calls. Elsewhere a front end lists them.
static MlirStringRef featuresOfCPU(MlirContext context, const char *triple,
                                   MlirStringRef cpu) {
  if (hasPrefix(str(triple), "s390x") && cpu.length)
    return str(isAnyOf(cpu, "generic z10 z196 zec12 arch8 arch9 arch10")
                   ? ""
                   : "+vector");
  if (hasPrefix(str(triple), "powerpc-"))
    return str(isAnyOf(cpu, "e500 8548") ? "+spe" : "");
  return stringOf(firGetX86CPUFeatures(context, cpu));
}

/// The processor's features, then the explicit ones, which override them.
static const char *allFeatures(MlirContext context, const char *triple,
                               const ModuleTarget *resolved, Arena *arena) {
  MlirStringRef implied =
      featuresOfCPU(context, triple, stringOf(resolved->cpu));
  MlirStringRef given =
      stringOf(firTargetFeaturesGetString(resolved->features));
  size_t size = implied.length + given.length + 2;
  char *features = arenaAllocate(arena, size, 1);
  if (features)
    snprintf(features, size, "%.*s,%.*s", SPELLED(implied), SPELLED(given));
  return features;
}

bool resolveModuleTarget(MlirOperation module,
                         const FirabiRewriteOptions *options, Arena *arena,
                         ModuleTarget *resolved, FirabiError *error) {
  MlirContext context = mlirOperationGetContext(module);
  const char *own = ownTripleOf(module, arena);
  const char *triple =
      isGiven(options->triple) ? options->triple
      : own                    ? own
            : copyString(arena, stringOf(firGetHostTriple(context)));
  const char *canonical = canonicalTriple(triple, error);
  if (!canonical)
    return false;
  // The module's processor and ABI mean nothing on another target.
  bool isOwn = own && canonicalTriple(own, NULL) == canonical;
  bool inherit = isOwn || !own;
  *resolved = (ModuleTarget){
      .triple =
          isOwn && hasAttribute(module, "llvm.target_triple")
              ? firNormalizeTriple(context, stringOf(attributeOf(
                                                module, "llvm.target_triple")))
              : firNormalizeTriple(context, str(tripleToRecord(triple, arena))),
      .cpu = chooseString(module, options->cpu, "fir.target_cpu", inherit),
      .tuneCPU =
          chooseString(module, options->tuneCPU, "fir.tune_cpu", inherit),
      .isRetargeted = !isOwn};
  MlirAttribute ownFeatures = attributeOf(module, "fir.target_features");
  if (isGiven(options->features)) {
    resolved->features = parseFeatures(context, options->features, arena);
    if (!resolved->features.ptr)
      return abiFail(error, FIRABI_INVALID, "malformed target features '%s'",
                     options->features);
  } else if (inherit && firTargetFeaturesGetString(ownFeatures).ptr) {
    resolved->features = ownFeatures;
  }
  const char *ownABI = copyString(arena, abiOf(module));
  const char *features = allFeatures(context, canonical, resolved, arena);
  if (!ownABI || !features)
    return abiFailOutOfMemory(error);
  if (*ownABI && isGiven(options->abi) && strcmp(ownABI, options->abi) != 0)
    return abiFail(error, FIRABI_INVALID,
                   "the module is for ABI '%s', not '%s'", ownABI,
                   options->abi);
  resolved->target = firabiTargetCreate(
      triple, isGiven(options->abi) ? options->abi : ownABI, features, error);
  if (!resolved->target)
    return false;
  const FirabiTarget *target = resolved->target;
  resolved->needsABIFlag = target->abi.isBackEndOption && !*ownABI &&
                           firabiTargetGetKnownABI(target, 1) &&
                           isGiven(options->abi);
  return true;
}

bool requireABI(MlirOperation module, Arena *arena, ModuleTarget *resolved,
                FirabiError *error) {
  const FirabiTarget *target = resolved->target;
  const TargetSpec *spec = &target->spec;
  const char *lists[] = {spec->systemFeatures, spec->vectorFeatures,
                         target->abi.features ? target->abi.features
                                              : spec->features};
  resolved->needsABIFlag = target->abi.isBackEndOption && !abiOf(module).length;
  // They are there already, if this is a second run.
  const char *own = copyString(
      arena, stringOf(firTargetFeaturesGetString(resolved->features)));
  if (!own)
    return abiFailOutOfMemory(error);
  char needed[128] = "";
  for (size_t i = 0; i < COUNT_OF(lists); ++i)
    if (lists[i] && !strstr(own, lists[i]))
      snprintf(needed + strlen(needed), sizeof needed - strlen(needed), "%s,",
               lists[i]);
  if (!*needed)
    return true;
  char *all = arenaAllocate(arena, sizeof needed + strlen(own), 1);
  if (all) {
    snprintf(all, sizeof needed + strlen(own), "%s%s", needed, own);
    resolved->features =
        parseFeatures(mlirOperationGetContext(module), all, arena);
  }
  return (all && resolved->features.ptr) || abiFailOutOfMemory(error);
}
