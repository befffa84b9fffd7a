// Builds a call.
#include "EmitAttributes.h"
#include "EmitPieces.h"
#include "EmitWorkarounds.h"

#include <stdlib.h>

typedef struct Call {
  Emitter emitter;
  const FirabiPlan *plan;
  LLVMValueRef *parameters;
  LLVMValueRef *pieces; ///< Of one value.
  LLVMValueRef *copies; ///< They die with the call.
  size_t numCopies;
} Call;

static bool checkCall(const Call *call, LLVMValueRef callee,
                      const FirabiOperand *arguments, FirabiOperand result,
                      FirabiError *error) {
  const FirabiPlan *plan = call->plan;
  if (!callee || LLVMGetTypeKind(LLVMTypeOf(callee)) != LLVMPointerTypeKind)
    return abiFail(error, FIRABI_INVALID, "the callee is not a pointer");
  if (plan->convention == FIRABI_CC_KERNEL && firabiPlanGetLLVMConvention(plan))
    return abiFail(error, FIRABI_INVALID,
                   "a GPU's kernel is launched, not called");
  if (plan->numArguments && !arguments)
    return abiFail(error, FIRABI_INVALID, "the array of arguments is NULL");
  for (size_t i = 0; i < plan->numArguments; ++i)
    if (!checkOperand(&call->emitter, plan->values[i + 1].type, arguments[i],
                      false, error))
      return abiLocateError(error, "argument %zu", i + 1);
  return !plan->values->type ||
         checkOperand(&call->emitter, plan->values->type, result, true,
                      error) ||
         abiLocateError(error, "the result");
}

/// Whether the user's own memory can stand behind the parameter.
static bool servesAsIs(const FirabiValue *value, FirabiOperand operand) {
  return operand.isAddress && operand.ref &&
         value->type->alignment >= value->alignment &&
         LLVMGetPointerAddressSpace(LLVMTypeOf(operand.ref)) ==
             value->addressSpace;
}

static Address temporaryFor(const Call *call, const FirabiValue *value) {
  return emitTemporary(
      &call->emitter, value->type->size,
      (unsigned)maxOf(value->alignment, value->type->alignment));
}

static LLVMValueRef passIndirectly(Call *call, const FirabiValue *value,
                                   FirabiOperand operand) {
  if (value->passing == FIRABI_PASS_BYVAL && servesAsIs(value, operand))
    return operand.ref;
  Address copy = temporaryFor(call, value);
  emitIntrinsic(&call->emitter, "llvm.lifetime.start", NULL, &copy.pointer, 1);
  emitSave(&call->emitter, value->type, operand, copy);
  return call->copies[call->numCopies++] = copy.pointer;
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
    Address from = {call->parameters[value->pieces->index],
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

/// Returns NULL if memory runs out.
static LLVMValueRef build(Call *call, LLVMTypeRef type, LLVMValueRef callee,
                          const FirabiOperand *arguments,
                          FirabiOperand *result) {
  const FirabiPlan *plan = call->plan;
  const FirabiValue *returned = plan->values;
  if (returned->passing == FIRABI_PASS_SRET)
    call->parameters[returned->pieces->index] =
        result && servesAsIs(returned, *result)
            ? result->ref
            : temporaryFor(call, returned).pointer;
  for (size_t i = 0; i < plan->numArguments; ++i)
    if (!passArgument(call, &plan->values[i + 1], arguments[i]))
      return NULL;
  if (needsSelectionDAG(plan))
    emitAvoidGlobalISel(&call->emitter);
  if (needsFence(plan))
    emitFence(&call->emitter);
  LLVMValueRef instruction =
      LLVMBuildCall2(call->emitter.builder, type, callee, call->parameters,
                     plan->numParameters, "");
  if (!emitAttributes(instruction, plan))
    return NULL;
  for (size_t i = 0; i < call->numCopies; ++i)
    emitIntrinsic(&call->emitter, "llvm.lifetime.end", NULL, &call->copies[i],
                  1);
  if (result && returned->type &&
      !(result->ref = takeResult(call, instruction, *result)))
    return NULL;
  return instruction;
}

LLVMValueRef firabiLLVMBuildCall(LLVMBuilderRef builder, const FirabiPlan *plan,
                                 LLVMValueRef callee,
                                 const FirabiOperand *arguments,
                                 FirabiOperand *result, FirabiError *error) {
  Call call = {.plan = plan};
  if (!beginEmitting(&call.emitter, builder, error))
    return NULL;
  LLVMTypeRef type =
      firabiLLVMGetFunctionType(call.emitter.context, plan, error);
  if (!type ||
      !checkCall(&call, callee, arguments,
                 result ? *result : (FirabiOperand){NULL, true}, error))
    return NULL;
  size_t most = (size_t)plan->numParameters + plan->values->numPieces + 1;
  call.parameters = (LLVMValueRef *)calloc(3 * most, sizeof(LLVMValueRef));
  if (!call.parameters)
    return abiFailOutOfMemory(error);
  call.pieces = call.parameters + most;
  call.copies = call.pieces + most;
  LLVMValueRef instruction = build(&call, type, callee, arguments, result);
  free((void *)call.parameters);
  return instruction ? instruction : abiFailOutOfMemory(error);
}
