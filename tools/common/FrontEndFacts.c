#include "FrontEndFacts.h"

#include "IntrinsicModules.h"
#include "TargetSpec.h"
#include "Tool.h"

#include <string.h>

bool isHost(const FirabiTarget *target) {
  FirabiTarget *host = firabiTargetCreate(FIRABI_HOST_TRIPLE, NULL, NULL, NULL);
  bool same =
      host &&
      !strcmp(firabiTargetGetTriple(host), firabiTargetGetTriple(target)) &&
      host->system.os == target->system.os &&
      (host->system.environment == ENV_MUSL) ==
          (target->system.environment == ENV_MUSL);
  firabiTargetDestroy(host);
  return same;
}

static void addKind(FlangTargetFacts *facts, unsigned kind,
                    const BuiltinType *builtin) {
  const FirabiType *type = &builtin->type;
  facts->kinds[facts->numKinds++] = (FlangKind){
      isReal(type), kind, (unsigned)type->size, type->plain.alignment};
}

const FlangTargetFacts *describeToFrontEnd(const FirabiTarget *target,
                                           FlangTargetFacts *facts) {
  if (!target)
    return NULL;
  if (isHost(target)) {
    *facts = (FlangTargetFacts){.isBigEndian = firabiTargetIsBigEndian(target),
                                .editModule = correctHostModule,
                                .userData = target,
                                .keepsChecksums = true};
    return facts;
  }
  const BuiltinTypes *builtins = &target->types.builtins;
  *facts = (FlangTargetFacts){.isBigEndian = firabiTargetIsBigEndian(target),
                              .editModule = editIntrinsicModule,
                              .userData = target};
  addKind(facts, 8, &builtins->integers[true][3]);
  addKind(facts, 16, &builtins->integers[true][4]);
  addKind(facts, 8, &builtins->reals[FIRABI_SCALAR_DOUBLE]);
  if (hasRealKind(target, 10))
    addKind(facts, 10, &builtins->reals[FIRABI_SCALAR_X86_FP80]);
  if (hasRealKind(target, 16))
    addKind(facts, 16, &builtins->reals[FIRABI_SCALAR_FP128]);
  return facts;
}
