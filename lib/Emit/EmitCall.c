// Builds a call, or the two halves around one.
#include "EmitAttributes.h"
#include "EmitPieces.h"
#include "EmitWorkarounds.h"
#include "Operands.h"

#include <stdlib.h>

typedef struct Call {
  Emitter emitter;
  const FirabiPlan *plan;
  LLVMTypeRef type;
  bool isTail;
  LLVMValueRef *parameters;
  LLVMValueRef *pieces; ///< Of one value.
  /// They die with the call. NULL if that is the user's, and may never return.
  LLVMValueRef *copies;
  size_t numCopies;
} Call;

/// Whether the user's own memory can stand behind the parameter.
static bool servesAsIs(const FirabiValue *value, FirabiOperand operand) {
  return operand.isAddress && operand.ref &&
         value->type->alignment >= value->alignment &&
         LLVMGetPointerAddressSpace(LLVMTypeOf(operand.ref)) ==
             value->addressSpace;
}

/// LLVM makes a byval copy itself, and a tail call gives its memory away.
static bool needsCopy(const Call *call, const FirabiValue *value,
                      FirabiOperand operand) {
  bool mayShare = call->isTail || value->passing == FIRABI_PASS_BYVAL ||
                  value->passing == FIRABI_PASS_SRET ||
                  value->passing == FIRABI_PASS_ADDRESS;
  return isIndirect(value) && !(mayShare && servesAsIs(value, operand));
}

static bool checkValue(const Call *call, size_t index, FirabiOperand operand,
                       FirabiError *error) {
  const FirabiValue *value = &call->plan->values[index];
  if (!checkOperand(&call->emitter, value->type, operand, !index, error) ||
      (index > call->plan->numNamed && !checkPromoted(value->type, error)))
    return false;
  if (!needsCopy(call, value, operand))
    return true;
  if (call->isTail && value->passing != FIRABI_PASS_BYVAL)
    return abiFail(
        error, FIRABI_INVALID,
        "it travels in memory, so a tail call needs an address for it, "
        "of a type that is aligned to %u",
        value->alignment);
  return !value->type->mustStay || !operand.ref ||
         abiFail(error, FIRABI_INVALID,
                 "it must not be copied, so its address must be in address "
                 "space %u",
                 value->addressSpace);
}

static FirabiOperand formOf(const FirabiOperand *result) {
  return result ? *result : (FirabiOperand){NULL, true};
}

static bool checkValues(const Call *call, const FirabiOperand *arguments,
                        const FirabiOperand *result, FirabiError *error) {
  const FirabiPlan *plan = call->plan;
  if (plan->convention == FIRABI_CC_KERNEL && firabiPlanGetLLVMConvention(plan))
    return abiFail(error, FIRABI_INVALID,
                   "a GPU's kernel is launched, not called");
  if (plan->numArguments && !arguments)
    return abiFail(error, FIRABI_INVALID, "the array of arguments is NULL");
  for (size_t i = 1; i <= plan->numArguments; ++i)
    if (!checkValue(call, i, arguments[i - 1], error))
      return abiLocateError(error, "argument %zu", i);
  return !plan->values->type || checkValue(call, 0, formOf(result), error) ||
         abiLocateError(error, "the result");
}

/// The caller frees `call->pieces` if this succeeds.
static bool openCall(Call *call, LLVMBuilderRef builder, const FirabiPlan *plan,
                     FirabiError *error) {
  *call = (Call){.plan = plan};
  if (!beginWithPlan(&call->emitter, builder, plan, error) ||
      !(call->type =
            firabiLLVMGetFunctionType(call->emitter.context, plan, error)))
    return false;
  size_t most = (size_t)plan->numParameters + plan->values->numPieces + 1;
  call->pieces = (LLVMValueRef *)calloc(3 * most, sizeof(LLVMValueRef));
  if (!call->pieces) {
    abiFailOutOfMemory(error);
    return false;
  }
  call->parameters = call->pieces + most;
  call->copies = call->parameters + most;
  return true;
}

static Address temporaryFor(const Call *call, const FirabiValue *value) {
  return emitTemporary(
      &call->emitter, value->type->size,
      (unsigned)maxOf(value->alignment, value->type->alignment));
}

static LLVMValueRef passIndirectly(Call *call, const FirabiValue *value,
                                   FirabiOperand operand) {
  if (!needsCopy(call, value, operand))
    return operand.ref;
  Address copy = temporaryFor(call, value);
  if (call->copies) {
    emitLifetime(&call->emitter, "llvm.lifetime.start", copy.pointer);
    call->copies[call->numCopies++] = copy.pointer;
  }
  emitSave(&call->emitter, value->type, operand, copy);
  return copy.pointer;
}

static bool passArgument(Call *call, const FirabiValue *value,
                         FirabiOperand operand) {
  if (value->passing == FIRABI_PASS_DIRECT &&
      !emitSplit(&call->emitter, value, operand, call->pieces))
    return false;
  if (isIndirect(value))
    *call->pieces = passIndirectly(call, value, operand);
  if (needsHiding(call->plan, value))
    *call->pieces = emitHidden(&call->emitter, *call->pieces);
  for (uint32_t i = 0; i < value->numPieces; ++i)
    call->parameters[value->pieces[i].index] = call->pieces[i];
  return true;
}

static LLVMValueRef takeResult(const Call *call, LLVMValueRef instruction,
                               FirabiOperand form) {
  const FirabiValue *value = call->plan->values;
  if (value->passing == FIRABI_PASS_SRET) {
    Address from = {LLVMGetOperand(instruction, value->pieces->index),
                    value->type->alignment};
    return emitDelivery(&call->emitter, value->type, from, true, form);
  }
  for (uint32_t i = 0; i < value->numPieces; ++i)
    call->pieces[i] =
        returnsStruct(call->plan)
            ? LLVMBuildExtractValue(call->emitter.builder, instruction, i, "")
            : instruction;
  return emitJoin(&call->emitter, value, call->pieces, form);
}

/// This and finishCall fail only if memory runs out.
static bool lowerArguments(Call *call, const FirabiOperand *arguments,
                           const FirabiOperand *result, FirabiError *error) {
  const FirabiPlan *plan = call->plan;
  const FirabiValue *returned = plan->values;
  FirabiOperand form = formOf(result);
  if (returned->passing == FIRABI_PASS_SRET)
    call->parameters[returned->pieces->index] =
        needsCopy(call, returned, form) ? temporaryFor(call, returned).pointer
                                        : form.ref;
  bool isWhole = emitFeatures(call->emitter.function, plan);
  for (size_t i = 0; isWhole && i < plan->numArguments; ++i)
    isWhole = passArgument(call, &plan->values[i + 1], arguments[i]);
  if (needsSelectionDAG(plan))
    emitAvoidGlobalISel(&call->emitter);
  if (needsFence(plan))
    emitFence(&call->emitter);
  return isWhole || abiFailOutOfMemory(error);
}

static bool finishCall(const Call *call, LLVMValueRef instruction,
                       FirabiOperand *result, FirabiError *error) {
  for (size_t i = 0; i < call->numCopies; ++i)
    emitLifetime(&call->emitter, "llvm.lifetime.end", call->copies[i]);
  return (emitAttributes(instruction, call->plan) &&
          (!result || !call->plan->values->type ||
           (result->ref = takeResult(call, instruction, *result)))) ||
         abiFailOutOfMemory(error);
}

LLVMValueRef firabiLLVMBuildCall(LLVMBuilderRef builder, const FirabiPlan *plan,
                                 LLVMValueRef callee,
                                 const FirabiOperand *arguments,
                                 FirabiOperand *result, FirabiError *error) {
  Call call;
  if (!openCall(&call, builder, plan, error))
    return NULL;
  LLVMValueRef instruction = NULL;
  if (!callee || LLVMGetTypeKind(LLVMTypeOf(callee)) != LLVMPointerTypeKind)
    abiFail(error, FIRABI_INVALID, "the callee is not a pointer");
  else if (checkValues(&call, arguments, result, error) &&
           lowerArguments(&call, arguments, result, error))
    instruction = LLVMBuildCall2(builder, call.type, callee, call.parameters,
                                 plan->numParameters, "");
  bool isBuilt = instruction && finishCall(&call, instruction, result, error);
  free((void *)call.pieces);
  return isBuilt ? instruction : NULL;
}

LLVMTypeRef firabiLLVMLowerArguments(LLVMBuilderRef builder,
                                     const FirabiPlan *plan,
                                     const FirabiOperand *arguments,
                                     const FirabiOperand *result, bool isTail,
                                     LLVMValueRef *parameters,
                                     FirabiError *error) {
  Call call;
  if (!openCall(&call, builder, plan, error))
    return NULL;
  call.isTail = isTail;
  call.parameters = parameters ? parameters : call.parameters;
  call.copies = NULL;
  bool isLowered =
      (parameters || !plan->numParameters ||
       abiFail(error, FIRABI_INVALID, "the array of parameters is NULL")) &&
      checkValues(&call, arguments, result, error) &&
      lowerArguments(&call, arguments, result, error);
  free((void *)call.pieces);
  return isLowered ? call.type : NULL;
}

static bool checkInstruction(const Call *call, LLVMValueRef instruction,
                             const FirabiOperand *result, FirabiError *error) {
  const FirabiValue *returned = call->plan->values;
  if (!instruction ||
      !(LLVMIsACallInst(instruction) || LLVMIsAInvokeInst(instruction)) ||
      LLVMGetCalledFunctionType(instruction) != call->type ||
      LLVMGetNumArgOperands(instruction) != call->plan->numParameters)
    return abiFail(error, FIRABI_INVALID,
                   "this is no call or invoke with the plan's parameters");
  if (!result || !returned->type)
    return true;
  bool isInPlace =
      returned->passing == FIRABI_PASS_SRET &&
      LLVMGetOperand(instruction, returned->pieces->index) == result->ref;
  return (checkOperand(&call->emitter, returned->type, *result, true, error) &&
          (isInPlace || checkCopy(returned->type, *result, error))) ||
         abiLocateError(error, "the result");
}

bool firabiLLVMRaiseResult(LLVMBuilderRef builder, const FirabiPlan *plan,
                           LLVMValueRef call, FirabiOperand *result,
                           FirabiError *error) {
  Call state;
  if (!openCall(&state, builder, plan, error))
    return false;
  bool isRaised = checkInstruction(&state, call, result, error) &&
                  finishCall(&state, call, result, error);
  free((void *)state.pieces);
  return isRaised;
}
