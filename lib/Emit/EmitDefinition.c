// Gives a definition its arguments, and builds its return.
#include "EmitAttributes.h"
#include "EmitPieces.h"
#include "EmitWorkarounds.h"
#include "Operands.h"

#include <stdlib.h>

static bool beginDefining(Emitter *emitter, LLVMBuilderRef builder,
                          const FirabiPlan *plan, FirabiError *error) {
  if (!beginWithPlan(emitter, builder, plan, error))
    return false;
  LLVMTypeRef type = firabiLLVMGetFunctionType(emitter->context, plan, error);
  if (type && !followsPlan(emitter->function, type, plan))
    return abiFail(
        error, FIRABI_INVALID,
        "the builder is in a function that was not made from this plan");
  return type;
}

/// Windows asks a caller to align each copy to 16 bytes, but clang's do not.
static Address incomingAddress(const Emitter *emitter,
                               const FirabiValue *value) {
  return (Address){
      LLVMGetParam(emitter->function, value->pieces->index),
      value->passing == FIRABI_PASS_COPY
          ? (unsigned)minOf(value->alignment, value->type->alignment)
          : value->alignment};
}

LLVMValueRef firabiLLVMBuildArgument(LLVMBuilderRef builder,
                                     const FirabiPlan *plan, size_t index,
                                     FirabiOperand form, FirabiError *error) {
  Emitter emitter;
  if (!beginDefining(&emitter, builder, plan, error))
    return NULL;
  if (index >= plan->numNamed)
    return abiFail(error, FIRABI_INVALID,
                   "argument %zu: the function has only %u named ones",
                   index + 1, plan->numNamed);
  const FirabiValue *value = &plan->values[index + 1];
  if (!checkOperand(&emitter, value->type, form, true, error) ||
      !checkCopy(value->type, form, error))
    return abiLocateError(error, "argument %zu", index + 1);
  if (isMicrosoft(&plan->target->system) && firabiPlanIsVariadic(plan) &&
      value->numPieces && value->pieces->type.lanes &&
      (value->pieces->attributes & FIRABI_ATTR_INREG))
    return abiFail(error, FIRABI_UNSUPPORTED,
                   "argument %zu: in a variadic function for %s, LLVM may read "
                   "a vector as if the stack were aligned",
                   index + 1, plan->target->types.triple);
  if (needsSelectionDAG(plan))
    emitAvoidGlobalISel(&emitter);
  LLVMValueRef *pieces = (LLVMValueRef *)calloc(value->numPieces + (size_t)1,
                                                sizeof(LLVMValueRef));
  for (uint32_t i = 0; pieces && i < value->numPieces; ++i)
    pieces[i] = LLVMGetParam(emitter.function, value->pieces[i].index);
  // The memory behind byref may be read-only.
  LLVMValueRef argument =
      !pieces ? NULL
      : isIndirect(value)
          ? emitDelivery(&emitter, value->type,
                         incomingAddress(&emitter, value),
                         value->passing != FIRABI_PASS_BYREF, form)
          : emitJoin(&emitter, value, pieces, form);
  free((void *)pieces);
  return argument ? argument : abiFailOutOfMemory(error);
}

LLVMValueRef firabiLLVMBuildResultAddress(LLVMBuilderRef builder,
                                          const FirabiPlan *plan,
                                          FirabiError *error) {
  Emitter emitter;
  if (!beginDefining(&emitter, builder, plan, error))
    return NULL;
  const FirabiValue *value = plan->values;
  if (!value->type)
    return abiFail(error, FIRABI_INVALID, "the function has no result");
  return value->passing == FIRABI_PASS_SRET
             ? incomingAddress(&emitter, value).pointer
             : emitDestination(&emitter, value->type, (FirabiOperand){0})
                   .pointer;
}

static LLVMValueRef returnPieces(const Emitter *emitter, const FirabiPlan *plan,
                                 FirabiOperand result) {
  const FirabiValue *value = plan->values;
  LLVMValueRef *pieces =
      (LLVMValueRef *)calloc(value->numPieces, sizeof(LLVMValueRef));
  LLVMValueRef instruction = NULL;
  if (pieces && emitSplit(emitter, value, result, pieces)) {
    if (needsHiding(plan, value))
      *pieces = emitHidden(emitter, *pieces);
    instruction =
        returnsStruct(plan)
            ? LLVMBuildAggregateRet(emitter->builder, pieces, value->numPieces)
            : LLVMBuildRet(emitter->builder, *pieces);
  }
  free((void *)pieces);
  return instruction;
}

LLVMValueRef firabiLLVMBuildReturn(LLVMBuilderRef builder,
                                   const FirabiPlan *plan, FirabiOperand result,
                                   FirabiError *error) {
  Emitter emitter;
  if (!beginDefining(&emitter, builder, plan, error))
    return NULL;
  const FirabiValue *value = plan->values;
  if (value->type && !checkOperand(&emitter, value->type, result, false, error))
    return abiLocateError(error, "the result");
  if (value->type && value->type->mustStay &&
      result.ref != incomingAddress(&emitter, value).pointer)
    return abiFail(error, FIRABI_INVALID,
                   "the result: it must not be copied, so build it at "
                   "firabiLLVMBuildResultAddress");
  if (value->type && value->passing == FIRABI_PASS_SRET)
    emitSave(&emitter, value->type, result, incomingAddress(&emitter, value));
  if (plan->resultForm == FIRABI_RESULT_VOID)
    return LLVMBuildRetVoid(builder);
  emitResultExtension(emitter.function, plan);
  LLVMValueRef instruction = returnPieces(&emitter, plan, result);
  return instruction ? instruction : abiFailOutOfMemory(error);
}
