// Rewrites definitions, their returns, and the taking of their addresses.
#include "Atoms.h"
#include "Fold.h"
#include "Memory.h"

/// Appends the new parameters, moves all uses over, and erases the old ones. A
/// gpu.func's attributions follow its parameters, and move along.
static void rewriteEntry(Rewriter *rewriter, Site *function, MlirBlock entry) {
  const Lowering *lowering = function->lowering;
  Builder *builder = &rewriter->builder;
  intptr_t numOld = mlirBlockGetNumArguments(entry);
  MlirLocation location = mlirOperationGetLocation(function->op);
  MlirValue *parameters = rewriter->operands;
  for (size_t i = 0; i < lowering->numParameters; ++i)
    parameters[i] = mlirBlockAddArgument(
        entry, mlirFunctionTypeGetInput(lowering->type, (intptr_t)i), location);
  if (lowering->result.transfer == TRANSFER_MEMORY)
    function->resultAddress = parameters[0];

  insertBefore(builder, mlirBlockGetFirstOperation(entry));
  builder->at.location = location;
  for (size_t i = 0; i < lowering->numArguments; ++i) {
    const LoweredValue *value = &lowering->arguments[i];
    MlirValue old = mlirBlockGetArgument(entry, (intptr_t)i);
    for (size_t j = 0; j < value->numPieces; ++j)
      mlirBlockArgumentSetLocation(parameters[value->pieces[j].index],
                                   mlirValueGetLocation(old));
    if (isUnused(old))
      continue;
    if (value->transfer == TRANSFER_UNCHANGED) {
      mlirValueReplaceAllUsesOfWith(old, parameters[value->pieces[0].index]);
      continue;
    }
    Arrival *arrival = rwArrive(rewriter, value);
    for (size_t j = 0; j < value->numPieces; ++j)
      arrival->pieces[j] = parameters[value->pieces[j].index];
    mlirValueReplaceAllUsesOfWith(old, arrival->placeholder);
  }
  for (intptr_t i = (intptr_t)lowering->numArguments; i < numOld; ++i) {
    MlirValue old = mlirBlockGetArgument(entry, i);
    mlirValueReplaceAllUsesOfWith(
        old, mlirBlockAddArgument(entry, mlirValueGetType(old),
                                  mlirValueGetLocation(old)));
  }
  firBlockEraseLeadingArguments(entry, (size_t)numOld);
}

static void setIfAny(MlirOperation op, const char *name, MlirAttribute value) {
  if (value.ptr)
    mlirOperationSetDiscardableAttributeByName(op, str(name), value);
}

void rwRewriteFunction(Rewriter *rewriter, Site *function) {
  const Lowering *lowering = function->lowering;
  MlirOperation op = function->op;
  if (function->kind == OP_FUNC) {
    // LLVM reads these from each function, not from the module.
    const ModuleTarget *target = &function->scope->target;
    setIfAny(op, "target_cpu", target->cpu);
    setIfAny(op, "tune_cpu", target->tuneCPU);
    setIfAny(op, "target_features", target->features);
  }
  if (lowering->changesType || lowering->addsAttributes)
    rwMoveAttributes(&rewriter->builder, op, lowering, rewriter->dictionaries);
  if (!lowering->changesType)
    return;
  mlirOperationSetInherentAttributeByName(op, str("function_type"),
                                          mlirTypeAttrGet(lowering->type));
  if (entryBlockOf(op).ptr)
    rewriteEntry(rewriter, function, entryBlockOf(op));
}

static void returnInMemory(Rewriter *rewriter, const Site *site,
                           MlirValue source) {
  MlirValue address = site->function->resultAddress;
  MlirValue variable = rwResultVariable(rewriter, site);
  if (variable.ptr) {
    rwDropAliasTags(rewriter, variable);
    mlirValueReplaceAllUsesOfWith(variable, address);
    mlirOperationDestroy(definitionOf(variable));
    rwMayBeDead(rewriter, source);
  } else {
    rwSpill(rewriter, &site->function->lowering->result, source,
            rwAddressOfValue(rewriter, source, site->op), address);
  }
}

void rwRewriteReturn(Rewriter *rewriter, const Site *site) {
  const Lowering *lowering = site->function->lowering;
  const LoweredValue *value = &lowering->result;
  if (value->transfer == TRANSFER_UNCHANGED)
    return;
  Builder *builder = &rewriter->builder;
  MlirValue source = mlirOperationGetOperand(site->op, 0);
  MlirValue *pieces = rewriter->pieces;
  insertBefore(builder, site->op);
  if (value->transfer == TRANSFER_MEMORY) {
    returnInMemory(rewriter, site, source);
  } else {
    Frame frame = rwOpenFrame(rewriter);
    rwSplit(rewriter, &frame, value, source, pieces);
    rwCloseFrame(rewriter, &frame);
  }
  FirabiResultForm form = firabiPlanGetResultForm(lowering->plan);
  MlirValue result = pieces[0];
  if (form >= FIRABI_RESULT_STRUCT) {
    result = BUILD(builder, OP_LLVM_UNDEF,
                   .results = {mlirFunctionTypeGetResult(lowering->type, 0)});
    for (size_t i = 0; i < value->numPieces; ++i)
      result = rwInsertMember(builder, result, pieces[i], i);
  }
  mlirOperationSetOperands(site->op, form != FIRABI_RESULT_VOID, &result);
}

/// Every function type becomes a plain pointer in the end, so users keep the
/// old type, and an indirect call converts it back.
void rwRewriteAddress(Rewriter *rewriter, const Site *site) {
  if (!site->lowering->changesType)
    return;
  MlirValue address = resultOf(site->op);
  MlirType old = mlirValueGetType(address);
  mlirValueSetType(address, site->lowering->type);
  insertAfter(&rewriter->builder, site->op);
  MlirValue converted = BUILD(&rewriter->builder, OP_CONVERT, .results = {old},
                              .operands = {address});
  MlirOperation convert = definitionOf(converted);
  mlirValueReplaceAllUsesExcept(address, converted, 1, &convert);
  rwMayBeDead(rewriter, converted);
}
