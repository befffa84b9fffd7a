#include "RewriteFunction.h"

#include "Arrivals.h"
#include "Attributes.h"

/// Appends the new parameters, moves all uses over, and erases the old ones. A
/// gpu.func's attributions follow its parameters, and move along.
static void rewriteEntry(Rewriter *rewriter, Site *function, MlirBlock entry) {
  const Lowering *lowering = function->lowering;
  Builder *builder = &rewriter->builder;
  intptr_t numOld = mlirBlockGetNumArguments(entry);
  MlirLocation location = mlirOperationGetLocation(function->op);
  MlirValue *parameters = lowering->operands;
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
    Arrival *arrival = &function->arrivals[i];
    rwArrive(rewriter, arrival);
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
    rwMoveAttributes(&rewriter->builder, op, lowering);
  if (!lowering->changesType)
    return;
  mlirOperationSetInherentAttributeByName(op, str("function_type"),
                                          mlirTypeAttrGet(lowering->type));
  if (entryBlockOf(op).ptr)
    rewriteEntry(rewriter, function, entryBlockOf(op));
}
