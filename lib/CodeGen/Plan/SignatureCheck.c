#include "SignatureCheck.h"

#include "Errors.h"
#include "PlanInfo.h"

#include <string.h>

static bool startsWithWord(const FirabiSignature *signature) {
  const FirabiType *first =
      signature->numArguments ? *signature->arguments : NULL;
  return first && first->size <= 4 && (isPointer(first) || isIntegral(first));
}

static bool checkOptions(const FirabiTarget *target,
                         const FirabiSignature *signature, FirabiError *error) {
  const TargetSpec *spec = &target->spec;
  unsigned flags = signature->flags;
  FirabiConvention convention = signature->convention;
  bool isX86Convention = convention != FIRABI_CC_C &&
                         convention != FIRABI_CC_KERNEL &&
                         !hasOtherRules(convention);
  bool variadic = flags & FIRABI_SIGNATURE_VARIADIC;
  bool regparm = flags & FIRABI_SIGNATURE_REGPARM;
  if (flags >= 2 * FIRABI_SIGNATURE_GCC ||
      (unsigned)convention > FIRABI_CC_SYSV_ABI)
    abiFail(error, FIRABI_INVALID, "unknown signature flag or convention");
  else if (isX86Convention && !spec->hasX86Conventions)
    abiFail(error, FIRABI_UNSUPPORTED,
            "%s has no stdcall, fastcall, thiscall, vectorcall or regcall",
            target->types.triple);
  else if (hasOtherRules(convention) && !spec->otherConvention)
    abiFail(error, FIRABI_UNSUPPORTED, "%s has no ms_abi or sysv_abi",
            target->types.triple);
  else if (convention == FIRABI_CC_THISCALL && !startsWithWord(signature))
    abiFail(error, FIRABI_INVALID,
            "thiscall needs a pointer, or an integer that is no wider, as its "
            "first argument");
  else if (regparm && !spec->maxRegparm)
    abiFail(error, FIRABI_UNSUPPORTED, "%s has no regparm",
            target->types.triple);
  else if (regparm && signature->regparm > spec->maxRegparm)
    abiFail(error, FIRABI_UNSUPPORTED, "regparm is at most %u on %s",
            spec->maxRegparm, target->types.triple);
  else if (regparm && isX86Convention && convention != FIRABI_CC_STDCALL)
    abiFail(error, FIRABI_INVALID,
            "regparm goes only with the C and stdcall conventions");
  else if (variadic && convention != FIRABI_CC_C && !hasOtherRules(convention))
    abiFail(error, FIRABI_INVALID, "only the C convention can be variadic");
  else if (variadic && signature->numNamed > signature->numArguments)
    abiFail(error, FIRABI_INVALID, "%zu arguments are named, of only %zu",
            signature->numNamed, signature->numArguments);
  else if (convention == FIRABI_CC_KERNEL && signature->result)
    abiFail(error, FIRABI_INVALID, "a kernel cannot have a result");
  else
    return true;
  return false;
}

static const char *faultOfValue(const FirabiTarget *target,
                                const FirabiSignature *signature,
                                const FirabiType *type) {
  if (!type)
    return "its type is NULL";
  if (type->system != &target->types)
    return "its type was made for another target object";
  if ((signature->flags & FIRABI_SIGNATURE_VARIADIC) && hasHiddenLength(type))
    return "a variadic function cannot have hidden lengths";
  return NULL;
}

bool abiCheckSignature(const FirabiTarget *target,
                       const FirabiSignature *signature, FirabiError *error) {
  if (!target || !signature ||
      (signature->numArguments && !signature->arguments))
    return abiFail(error, FIRABI_INVALID,
                   "the target, the signature or its arguments are NULL");
  if (signature->numArguments > FIRABI_MAX_ARGUMENTS)
    return abiFail(error, FIRABI_LIMIT, "%zu arguments; the limit is %d",
                   signature->numArguments, FIRABI_MAX_ARGUMENTS);
  if (((signature->flags &
        ~(FIRABI_SIGNATURE_FORTRAN | FIRABI_SIGNATURE_EXTENDED)) ||
       signature->convention) &&
      !checkOptions(target, signature, error))
    return false;
  const FirabiType *result = signature->result;
  const char *fault = result ? faultOfValue(target, signature, result) : NULL;
  if (result && result->kind == FIRABI_TYPE_HOST_LINK)
    fault = "only an argument can be a host link";
  if (result && result->decays)
    fault = "va_list is an array here, which no function can return";
  if (fault)
    return abiFail(error, FIRABI_INVALID, "the result: %s", fault);
  // Only a variadic signature can be wrong with a type of its own target.
  const TypeSystem *trusted =
      signature->flags & FIRABI_SIGNATURE_VARIADIC ? NULL : &target->types;
  for (size_t i = 0; i < signature->numArguments; ++i) {
    const FirabiType *type = signature->arguments[i];
    if ((!type || type->system != trusted) &&
        (fault = faultOfValue(target, signature, type)))
      return abiFail(error, FIRABI_INVALID, "argument %zu: %s", i + 1, fault);
  }
  return true;
}

/// The fields that its flags do not call for may hold anything.
static FirabiSignature essenceOf(const FirabiSignature *signature) {
  unsigned flags = signature->flags;
  return (FirabiSignature){
      signature->result,
      signature->arguments,
      signature->numArguments,
      flags,
      signature->convention,
      flags & FIRABI_SIGNATURE_VARIADIC ? signature->numNamed : 0,
      flags & FIRABI_SIGNATURE_REGPARM ? signature->regparm : 0};
}

bool firabiSignatureIsEqual(const FirabiSignature *a,
                            const FirabiSignature *b) {
  if (!a || !b)
    return a == b;
  FirabiSignature own = essenceOf(a);
  FirabiSignature other = essenceOf(b);
  return own.result == other.result && own.numArguments == other.numArguments &&
         own.flags == other.flags && own.convention == other.convention &&
         own.numNamed == other.numNamed && own.regparm == other.regparm &&
         (!own.numArguments ||
          !memcmp((const void *)own.arguments, (const void *)other.arguments,
                  own.numArguments * sizeof(FirabiType *)));
}

uint64_t firabiSignatureGetHash(const FirabiSignature *signature) {
  if (!signature)
    return 0;
  FirabiSignature own = essenceOf(signature);
  uint64_t hash = mixed(mixed((uintptr_t)own.result, own.numNamed),
                        own.flags << 16 | own.convention << 8 | own.regparm);
  for (size_t i = 0; i < own.numArguments; ++i)
    hash = mixed(hash, (uintptr_t)own.arguments[i]);
  return hash;
}
