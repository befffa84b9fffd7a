#include "RewriteCall.h"

#include "Aliasing.h"
#include "Arrivals.h"
#include "Attributes.h"
#include "DeadCode.h"
#include "Legality.h"
#include "Memory.h"
#include "Split.h"

typedef struct Call {
  Rewriter *rewriter;
  const Site *site;
  MlirOperation op;
  Frame frame;
  MlirValue *operands, *parameters; ///< The second lies within the first.
  MlirValue resultAddress;          ///< Where a result in memory is built.
  MlirValue destination; ///< Where it is then copied, if straight to a store.
} Call;

/// Whether a variable of flang's is as large and as aligned as the ABI's
/// memory.
static bool canStandForCopy(const LoweredValue *value) {
  return !isShort(value) &&
         value->plan->alignment <= value->layout->plain.alignment;
}

static MlirValue passInMemory(Call *call, const LoweredValue *value,
                              MlirValue source) {
  Rewriter *rewriter = call->rewriter;
  MlirValue home = rwAddressOfValue(rewriter, source, call->op);
  // LLVM copies a byval argument itself.
  if (home.ptr && value->plan->passing == FIRABI_PASS_BYVAL &&
      call->site->kind != OP_GPU_LAUNCH && canStandForCopy(value)) {
    rwMayBeDead(rewriter, source);
    return home;
  }
  MlirValue temporary = rwTemporary(rewriter, &call->frame, value, false);
  rwSpill(rewriter, value, source, home, temporary);
  return temporary;
}

static void passArgument(Call *call, const LoweredValue *value,
                         MlirValue source) {
  Rewriter *rewriter = call->rewriter;
  const Lowering *lowering = call->site->lowering;
  MlirValue *pieces = lowering->operands + 1 + lowering->numParameters;
  if (value->transfer == TRANSFER_UNCHANGED)
    pieces[0] = source;
  else if (value->transfer == TRANSFER_MEMORY)
    pieces[0] =
        rwConvertAddress(&rewriter->builder, passInMemory(call, value, source),
                         value->pieces[0].type);
  else
    rwSplit(rewriter, &call->frame, value, source, pieces);
  for (size_t i = 0; i < value->numPieces; ++i)
    call->parameters[value->pieces[i].index] = pieces[i];
}

static void chooseResultAddress(Call *call, const LoweredValue *value) {
  Rewriter *rewriter = call->rewriter;
  MlirOperation store = rwImmediateStore(rewriter, call->op);
  if (store.ptr) {
    call->destination = mlirOperationGetOperand(store, 1);
    mlirOperationDestroy(store);
  }
  if (store.ptr && canStandForCopy(value) && !value->plan->addressSpace &&
      rwIsPrivateVariable(rewriter, call->destination)) {
    call->resultAddress = call->destination;
    call->destination.ptr = NULL;
  } else {
    call->resultAddress =
        rwTemporary(rewriter, &call->frame, value, !store.ptr);
  }
  call->parameters[0] = rwConvertAddress(
      &rewriter->builder, call->resultAddress, value->pieces[0].type);
}

/// The number of results is fixed when an operation is made.
static void dropResult(Call *call) {
  MlirOperation old = call->op;
  call->op = firBlockInsertOperationLike(mlirOperationGetBlock(old), old, old,
                                         mlirOperationGetLocation(old), 0, NULL,
                                         0, NULL);
  mlirOperationDestroy(old);
}

/// Once lowered, the result is an ordinary value, which fir.store saves.
static void replaceSaveResults(Builder *builder, MlirValue result) {
  for (MlirOpOperand use = mlirValueGetFirstUse(result); use.ptr;) {
    MlirOperation user = mlirOpOperandGetOwner(use);
    use = mlirOpOperandGetNextUse(use);
    if (rwKindOf(builder, user) != OP_SAVE_RESULT)
      continue;
    insertBefore(builder, user);
    BUILD(builder, OP_STORE,
          .operands = {result, mlirOperationGetOperand(user, 1)});
    mlirOperationDestroy(user);
  }
}

static void receiveInMemory(Call *call, const LoweredValue *value) {
  Rewriter *rewriter = call->rewriter;
  MlirValue old = resultOf(call->op);
  if (call->destination.ptr && hasData(value))
    rwCopy(rewriter, value, call->resultAddress, call->destination);
  if (!isUnused(old)) {
    MlirValue whole = rwLoadWhole(rewriter, value, call->resultAddress);
    mlirValueReplaceAllUsesOfWith(old, whole);
  }
}

static void receivePieces(Call *call, const Lowering *lowering) {
  Builder *builder = &call->rewriter->builder;
  const LoweredValue *value = &lowering->result;
  MlirValue result = resultOf(call->op);
  Arrival *arrival = NULL;
  if (!isUnused(result)) {
    arrival = call->site->arrivals;
    rwArrive(call->rewriter, arrival);
    mlirValueReplaceAllUsesOfWith(result, arrival->placeholder);
  }
  if (value->numPieces)
    mlirValueSetType(result, mlirFunctionTypeGetResult(lowering->type, 0));
  if (!arrival)
    return;
  insertBefore(builder, definitionOf(arrival->placeholder));
  bool isBare = lowering->plan->resultForm == FIRABI_RESULT_BARE;
  for (uint32_t i = 0; i < value->numPieces; ++i)
    arrival->pieces[i] =
        isBare ? result
               : rwExtractMember(builder, result, value->pieces[i].type, &i, 1);
}

/// Updates the attributes that count operands.
static void renumber(const Call *call, const Lowering *lowering) {
  const Builder *builder = &call->rewriter->builder;
  MlirAttribute passed = attributeOf(call->op, "pass_arg_pos");
  uint64_t position = 0;
  if (passed.ptr && firAttributeGetBits(passed, &position) &&
      position < lowering->numArguments)
    mlirOperationSetInherentAttributeByName(
        call->op, str("pass_arg_pos"),
        integerAttribute(builder, 32,
                         lowering->arguments[position].pieces[0].index));
  int segment = argumentSegmentOf(call->site);
  if (segment < 0)
    return;
  MlirAttribute old = attributeOf(call->op, "operandSegmentSizes");
  int32_t sizes[16];
  intptr_t count = mlirDenseArrayGetNumElements(old);
  for (intptr_t i = 0; i < count; ++i)
    sizes[i] = mlirDenseI32ArrayGetElement(old, i) +
               (i == segment ? (int32_t)lowering->numParameters -
                                   (int32_t)lowering->numArguments
                             : 0);
  mlirOperationSetInherentAttributeByName(
      call->op, str("operandSegmentSizes"),
      mlirDenseI32ArrayGet(builder->context, count, sizes));
  if (lowering->procedure.isVariadic)
    mlirOperationSetInherentAttributeByName(
        call->op, str("var_callee_type"), mlirTypeAttrGet(lowering->llvmType));
}

/// Fills in the new operands, and returns their number.
static size_t makeOperands(Call *call, const Lowering *lowering) {
  Rewriter *rewriter = call->rewriter;
  MlirValue *operands = call->operands;
  size_t numArguments = 0;
  size_t first = rwFindArguments(call->site, &numArguments);
  for (size_t i = 0; i < first; ++i)
    operands[i] = mlirOperationGetOperand(call->op, (intptr_t)i);
  if (first && mlirTypeIsAFunction(mlirValueGetType(operands[0]))) {
    rwMayBeDead(rewriter, operands[0]);
    operands[0] = rwConvert(&rewriter->builder, operands[0], lowering->type);
  }
  call->parameters = operands + first;
  if (lowering->result.transfer == TRANSFER_MEMORY)
    chooseResultAddress(call, &lowering->result);
  for (size_t i = 0; i < numArguments; ++i)
    passArgument(call, &lowering->arguments[i],
                 mlirOperationGetOperand(call->op, (intptr_t)(first + i)));
  size_t count = first + lowering->numParameters;
  for (intptr_t i = (intptr_t)(first + numArguments);
       i < mlirOperationGetNumOperands(call->op); ++i)
    operands[count++] = mlirOperationGetOperand(call->op, i);
  return count;
}

void rwRewriteCall(Rewriter *rewriter, Site *site) {
  const Lowering *lowering = site->lowering;
  const LoweredValue *result = &lowering->result;
  Builder *builder = &rewriter->builder;
  bool hasAttributes = site->kind != OP_GPU_LAUNCH;
  MlirAttribute convention =
      spellConvention(builder->context, lowering->procedure.convention);
  mlirOperationRemoveDiscardableAttributeByName(site->op, str(BIND_C_MARK));
  if (convention.ptr && !isLLVMCall(site->kind))
    mlirOperationSetDiscardableAttributeByName(site->op, str("CConv"),
                                               convention);
  if (!lowering->changesType) {
    if (hasAttributes && lowering->addsAttributes)
      rwMoveAttributes(builder, site->op, lowering);
    return;
  }
  if (result->transfer != TRANSFER_UNCHANGED)
    replaceSaveResults(builder, resultOf(site->op));
  insertBefore(builder, site->op);
  Call call = {.rewriter = rewriter,
               .site = site,
               .op = site->op,
               .operands = site->operands ? site->operands : lowering->operands,
               .frame = rwOpenFrame(rewriter)};
  size_t numOperands = makeOperands(&call, lowering);
  // Only now: the folds above read the attributes that go with the old
  // operands.
  if (hasAttributes)
    rwMoveAttributes(builder, site->op, lowering);
  renumber(&call, lowering);

  insertAfter(builder, call.op);
  if (result->transfer == TRANSFER_MEMORY)
    receiveInMemory(&call, result);
  rwCloseFrame(rewriter, &call.frame);
  if (result->transfer == TRANSFER_PIECES)
    receivePieces(&call, lowering);
  if (result->transfer != TRANSFER_UNCHANGED &&
      !mlirFunctionTypeGetNumResults(lowering->type))
    dropResult(&call);
  mlirOperationSetOperands(call.op, (intptr_t)numOperands, call.operands);
  site->op = call.op;
}
