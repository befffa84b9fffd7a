#include "EmitTypes.h"

#include "LLVMRelease.h"
#include "Members.h"
#include "RecordAsLLVMStruct.h"

#include <stdlib.h>

static LLVMTypeRef elementOf(LLVMContextRef context, LLVMType type) {
  static LLVMTypeRef (*const reals[])(LLVMContextRef) = {
      [FIRABI_SCALAR_HALF] = LLVMHalfTypeInContext,
      [FIRABI_SCALAR_BFLOAT] = LLVMBFloatTypeInContext,
      [FIRABI_SCALAR_FLOAT] = LLVMFloatTypeInContext,
      [FIRABI_SCALAR_DOUBLE] = LLVMDoubleTypeInContext,
      [FIRABI_SCALAR_X86_FP80] = LLVMX86FP80TypeInContext,
      [FIRABI_SCALAR_FP128] = LLVMFP128TypeInContext,
      [FIRABI_SCALAR_PPC_FP128] = LLVMPPCFP128TypeInContext};
  LLVMTypeRef scalar = isFloatingPoint(type.scalar)
                           ? reals[type.scalar](context)
                       : type.scalar == FIRABI_SCALAR_POINTER
                           ? LLVMPointerTypeInContext(context, 0)
                           : LLVMIntTypeInContext(context, type.bits);
  return type.lanes ? LLVMVectorType(scalar, type.lanes) : scalar;
}

/// Takes `fields`, which may be NULL, and any of which may be.
static LLVMTypeRef structOf(LLVMContextRef context, LLVMTypeRef *fields,
                            size_t count, bool packed) {
  bool isWhole = fields;
  for (size_t i = 0; isWhole && i < count; ++i)
    isWhole = fields[i];
  LLVMTypeRef type = isWhole ? LLVMStructTypeInContext(context, fields,
                                                       (unsigned)count, packed)
                             : NULL;
  free((void *)fields);
  return type;
}

static LLVMTypeRef aggregateOf(LLVMContextRef context, const FirabiType *type) {
  if (isSpelledAsBytes(type))
    return arrayType(LLVMInt8TypeInContext(context), type->size);
  if (isArray(type)) {
    LLVMTypeRef element = emitType(context, llvmInMemory(type->element));
    return element ? arrayType(element, type->numMembers) : NULL;
  }
  // Padding may come before each field, and after the last.
  LLVMTypeRef *fields =
      (LLVMTypeRef *)calloc(2 * numStoredOf(type) + 1, sizeof(LLVMTypeRef));
  size_t count = 0;
  for (LLVMField field = {0}; fields && abiNextLLVMField(type, &field);)
    fields[count++] = emitType(context, field.type);
  return structOf(context, fields, count, type->llvmPacked);
}

LLVMTypeRef emitType(LLVMContextRef context, LLVMType type) {
  if (type.aggregate)
    return aggregateOf(context, type.aggregate);
  LLVMTypeRef element = elementOf(context, type);
  if (type.shape != FIRABI_SHAPE_STRUCT)
    return type.shape == FIRABI_SHAPE_ARRAY ? arrayType(element, type.count)
                                            : element;
  LLVMTypeRef *fields = (LLVMTypeRef *)calloc(type.count, sizeof(LLVMTypeRef));
  for (uint32_t i = 0; fields && i < type.count; ++i)
    fields[i] = element;
  return structOf(context, fields, type.count, false);
}

bool isTypeOf(LLVMTypeRef given, LLVMType type) {
  const FirabiType *own = type.aggregate;
  if (!own || isSpelledAsBytes(own))
    return given == emitType(LLVMGetTypeContext(given), type);
  if (isArray(own))
    return LLVMGetTypeKind(given) == LLVMArrayTypeKind &&
           given == arrayType(LLVMGetElementType(given), own->numMembers) &&
           isTypeOf(LLVMGetElementType(given), llvmInMemory(own->element));
  if (LLVMGetTypeKind(given) != LLVMStructTypeKind ||
      !LLVMIsLiteralStruct(given) ||
      (bool)LLVMIsPackedStruct(given) != own->llvmPacked)
    return false;
  unsigned count = 0;
  for (LLVMField field = {0}; abiNextLLVMField(own, &field); ++count)
    if (count == LLVMCountStructElementTypes(given) ||
        !isTypeOf(LLVMStructGetTypeAtIndex(given, count), field.type))
      return false;
  return count == LLVMCountStructElementTypes(given);
}

LLVMTypeRef emitPieceType(LLVMContextRef context, const FirabiValue *value,
                          const FirabiPiece *piece) {
  return piece->role == FIRABI_ROLE_ADDRESS
             ? LLVMPointerTypeInContext(context, value->addressSpace)
             : emitType(context, piece->type);
}

static LLVMTypeRef resultTypeOf(LLVMContextRef context,
                                const FirabiPlan *plan) {
  const FirabiValue *result = plan->values;
  if (plan->resultForm == FIRABI_RESULT_VOID)
    return LLVMVoidTypeInContext(context);
  if (!returnsStruct(plan))
    return emitType(context, result->pieces->type);
  LLVMTypeRef *fields =
      (LLVMTypeRef *)calloc(result->numPieces, sizeof(LLVMTypeRef));
  for (uint32_t i = 0; fields && i < result->numPieces; ++i)
    fields[i] = emitType(context, result->pieces[i].type);
  return structOf(context, fields, result->numPieces,
                  plan->resultForm == FIRABI_RESULT_PACKED_STRUCT);
}

static bool checkVectors(const FirabiPlan *plan, FirabiError *error) {
  const char *feature = plan->target->spec.missingVectorFeature;
  for (size_t i = 0; feature && i <= plan->numArguments; ++i) {
    const FirabiValue *value = &plan->values[i];
    Member first = value->numPieces && abiNumMembers(value->pieces)
                       ? abiMemberOf(value->pieces, 0)
                       : (Member){0};
    if (!first.lanes || first.bits < plan->target->spec.missingLaneBits)
      continue;
    abiFail(error, FIRABI_UNSUPPORTED,
            "LLVM passes a vector as the ABI says only with the feature %s",
            feature);
    return i ? abiLocateError(error, "argument %zu", i)
             : abiLocateError(error, "the result");
  }
  return true;
}

static bool checkScalars(const FirabiType *type, FirabiError *error) {
  static const char *const names[] = {"a 128-bit integer", "a half", "a bfloat",
                                      "a binary128"};
  const uint8_t *since = type->system->layout.rightSince;
  for (unsigned i = 0; i < NUM_RARE_SCALARS; ++i)
    if (type->summary.rareScalars >> i & 1 && LLVM_VERSION_MAJOR < since[i])
      return abiFail(error, FIRABI_UNSUPPORTED,
                     "LLVM has %s right for %s only from release %u on",
                     names[i], type->system->triple, since[i]);
  return true;
}

LLVMTypeRef firabiLLVMGetType(LLVMContextRef context, const FirabiType *type,
                              FirabiError *error) {
  if (!context || !type)
    return abiFail(error, FIRABI_INVALID, "the context or the type is NULL");
  if (!checkRelease(error) || !checkScalars(type, error))
    return NULL;
  LLVMTypeRef made = emitType(context, type->llvm);
  return made ? made : abiFailOutOfMemory(error);
}

LLVMTypeRef firabiLLVMGetFunctionType(LLVMContextRef context,
                                      const FirabiPlan *plan,
                                      FirabiError *error) {
  if (!context || !plan)
    return abiFail(error, FIRABI_INVALID, "the context or the plan is NULL");
  if (!checkRelease(error) || !checkVectors(plan, error))
    return NULL;
  for (size_t i = 0; i <= plan->numArguments; ++i)
    if (plan->values[i].type && !checkScalars(plan->values[i].type, error))
      return i ? abiLocateError(error, "argument %zu", i)
               : abiLocateError(error, "the result");
  LLVMTypeRef result = resultTypeOf(context, plan);
  LLVMTypeRef *parameters = (LLVMTypeRef *)calloc(
      plan->numParameters + (size_t)1, sizeof(LLVMTypeRef));
  bool isWhole = result && parameters;
  for (const FirabiValue *value = plan->values;
       value <= plan->values + plan->numArguments; ++value)
    for (uint32_t i = 0;
         isWhole && !isReturned(plan, value) && i < value->numPieces; ++i) {
      const FirabiPiece *piece = &value->pieces[i];
      parameters[piece->index] = emitPieceType(context, value, piece);
      isWhole = parameters[piece->index];
    }
  LLVMTypeRef type =
      isWhole
          ? LLVMFunctionType(result, parameters,
                             (unsigned)firabiPlanGetNumFixedParameters(plan),
                             firabiPlanIsVariadic(plan))
          : abiFailOutOfMemory(error);
  free((void *)parameters);
  return type;
}
