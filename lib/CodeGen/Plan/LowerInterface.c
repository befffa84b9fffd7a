// From a Fortran interface to the C signature that a convention gives it.
#include "FortranConventions.h"
#include "TargetTypes.h"

typedef struct Lowerer {
  const FirabiFortranConvention *convention;
  FirabiTypeContext *context;
  const FirabiType **types;
  FirabiArgument *arguments;
  size_t count;
} Lowerer;

static const FirabiType *typeOfHidden(const Lowerer *lowerer, Hidden hidden) {
  if (hidden == HIDDEN_INDEX)
    return firabiTypeGetIndex(lowerer->context);
  return hidden
             ? firabiTypeGetInteger(lowerer->context,
                                    hidden == HIDDEN_INT ? 32 : 64, true, NULL)
             : NULL;
}

/// Adds nothing if `type` is NULL.
static void add(Lowerer *lowerer, FirabiPurpose purpose, size_t dummy,
                const FirabiType *type) {
  if (!type)
    return;
  lowerer->types[lowerer->count] = type;
  lowerer->arguments[lowerer->count++] = (FirabiArgument){purpose, dummy};
}

static bool isTextValue(FirabiDummy dummy) {
  const FirabiType *type = dummy.type;
  return (dummy.flags & FIRABI_DUMMY_VALUE) &&
         (isArray(type) ? type->element : type)->kind == FIRABI_TYPE_CHARACTER;
}

static bool goesByValue(const Lowerer *lowerer, FirabiDummy dummy) {
  return (dummy.flags & FIRABI_DUMMY_VALUE) &&
         (lowerer->convention->passesValues ||
          !((dummy.flags & FIRABI_DUMMY_OPTIONAL) || isTextValue(dummy) ||
            hasHiddenLength(dummy.type) || isRecord(dummy.type) ||
            isArray(dummy.type)));
}

static const char *faultOf(const Lowerer *lowerer, FirabiDummy dummy) {
  if (!dummy.type)
    return "its type is NULL";
  if (dummy.flags >= 2 * FIRABI_DUMMY_DESCRIBED)
    return "it has an unknown flag";
  if (!lowerer->convention->takesDescriptors &&
      (dummy.flags & FIRABI_DUMMY_DESCRIBED))
    return "it needs a descriptor, which each compiler lays out in its own way";
  if (!goesByValue(lowerer, dummy))
    return NULL;
  if (hasHiddenLength(dummy.type) ||
      (isArray(dummy.type) && !isTextValue(dummy)))
    return "VALUE needs a scalar of constant size";
  if ((dummy.flags & FIRABI_DUMMY_OPTIONAL) &&
      (isTextValue(dummy) || isRecord(dummy.type) || isPointer(dummy.type)))
    return "gfortran's releases disagree on OPTIONAL with VALUE for this type";
  return NULL;
}

/// gfortran's -ff2c changes only what Fortran 77 could call.
static bool needsInterface(const FirabiInterface *procedure) {
  unsigned flags = 0;
  for (size_t i = 0; i < procedure->numDummies; ++i)
    flags |= procedure->dummies[i].flags;
  return (procedure->flags & FIRABI_INTERFACE_ELEMENTAL) ||
         (flags & (FIRABI_DUMMY_OPTIONAL | FIRABI_DUMMY_TARGET));
}

static const FirabiType *lowerResult(Lowerer *lowerer,
                                     const FirabiInterface *procedure) {
  const FirabiFortranConvention *convention = lowerer->convention;
  const FirabiType *type = procedure->result.type;
  if (!type)
    return typeOfHidden(lowerer,
                        procedure->flags & FIRABI_INTERFACE_ALTERNATE_RETURNS
                            ? convention->alternateReturn
                            : convention->subroutineResult);
  bool isF2C = convention->returnsAsF2C && !needsInterface(procedure);
  if (isF2C && type->kind == FIRABI_TYPE_REAL && type->size == 4)
    return firabiTypeGetReal(lowerer->context, 8, NULL);
  bool isString = hasHiddenLength(type);
  if (!isString && !isArray(type) && !(isF2C && isComplex(type)) &&
      !(isRecord(type) && !convention->passesValues) &&
      !(procedure->result.flags & FIRABI_DUMMY_DESCRIBED))
    return type;
  add(lowerer, FIRABI_PURPOSE_RESULT_ADDRESS, 0,
      firabiTypeGetPointer(lowerer->context));
  if (isString)
    add(lowerer, FIRABI_PURPOSE_RESULT_LENGTH, 0,
        typeOfHidden(lowerer, convention->stringLength));
  return isString && convention->returnsStrings ? type : NULL;
}

/// gfortran passes a string with VALUE as an array. Where one character would
/// travel alike as an integer, it is one, so that the sender extends it.
static bool addValue(Lowerer *lowerer, const FirabiInterface *procedure,
                     size_t dummy, FirabiError *error) {
  FirabiTypeContext *context = lowerer->context;
  const FirabiType *type = procedure->dummies[dummy].type;
  FirabiPurpose purpose = FIRABI_PURPOSE_VALUE;
  GCCArrays rule = type->system->layout.gccArrays;
  if (isTextValue(procedure->dummies[dummy]) && rule == ARRAYS_BY_ADDRESS) {
    purpose = FIRABI_PURPOSE_ADDRESS;
    type = firabiTypeGetPointer(context);
  } else if (type->kind == FIRABI_TYPE_CHARACTER) {
    type = rule == ARRAYS_BY_OWN_RULE ||
                   procedure->convention == FIRABI_CC_FASTCALL
               ? firabiTypeGetArray(context, type, 1, error)
               : firabiTypeGetInteger(context, 8 * (unsigned)type->size, false,
                                      error);
  }
  add(lowerer, purpose, dummy, type);
  return type;
}

static bool lowerDummies(Lowerer *lowerer, const FirabiInterface *procedure,
                         FirabiError *error) {
  const FirabiDummy *dummies = procedure->dummies;
  size_t count = procedure->numDummies;
  FirabiTypeContext *context = lowerer->context;
  for (size_t i = 0; i < count; ++i)
    if (!goesByValue(lowerer, dummies[i]))
      add(lowerer, FIRABI_PURPOSE_ADDRESS, i, firabiTypeGetPointer(context));
    else if (!addValue(lowerer, procedure, i, error))
      return false;
  for (size_t i = 0; i < count; ++i)
    if (goesByValue(lowerer, dummies[i]) &&
        (dummies[i].flags & FIRABI_DUMMY_OPTIONAL))
      add(lowerer, FIRABI_PURPOSE_PRESENCE, i,
          firabiTypeGetInteger(context, 1, false, NULL));
  for (size_t i = 0; i < count; ++i)
    if (hasHiddenLength(dummies[i].type) || isTextValue(dummies[i]))
      add(lowerer, FIRABI_PURPOSE_LENGTH, i,
          typeOfHidden(lowerer,
                       dummies[i].type->kind == FIRABI_TYPE_CHARACTER_PROCEDURE
                           ? lowerer->convention->procedureLength
                           : lowerer->convention->stringLength));
  return true;
}

bool firabiLowerInterface(const FirabiFortranConvention *convention,
                          FirabiTypeContext *context,
                          const FirabiInterface *procedure,
                          const FirabiType **types, FirabiArgument *arguments,
                          FirabiSignature *signature, FirabiError *error) {
  if (!convention || !context || !procedure || !types || !arguments ||
      !signature || (procedure->numDummies && !procedure->dummies))
    return abiFail(error, FIRABI_INVALID,
                   "an argument or the dummies are NULL");
  if (procedure->flags >= 2 * FIRABI_INTERFACE_ALTERNATE_RETURNS)
    return abiFail(error, FIRABI_INVALID, "unknown interface flag");
  Lowerer lowerer = {convention, context, types, arguments, 0};
  FirabiDummy result = procedure->result;
  if (result.type && isArray(result.type))
    result.flags |= FIRABI_DUMMY_DESCRIBED;
  const char *fault = result.type ? faultOf(&lowerer, result) : NULL;
  if (fault)
    return abiFail(error, FIRABI_UNSUPPORTED, "the result: %s", fault);
  for (size_t i = 0; i < procedure->numDummies; ++i)
    if ((fault = faultOf(&lowerer, procedure->dummies[i])))
      return abiFail(error,
                     procedure->dummies[i].type ? FIRABI_UNSUPPORTED
                                                : FIRABI_INVALID,
                     "argument %zu: %s", i + 1, fault);
  const FirabiType *returned = lowerResult(&lowerer, procedure);
  if (!lowerDummies(&lowerer, procedure, error))
    return false;
  *signature = (FirabiSignature){returned, types, lowerer.count,
                                 convention->signatureFlags,
                                 .convention = procedure->convention};
  return true;
}
