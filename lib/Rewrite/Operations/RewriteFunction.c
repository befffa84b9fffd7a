#include "RewriteFunction.h"

#include "Arrivals.h"
#include "Attributes.h"

/// How many leading arguments are each one parameter at their own position.
/// Their block arguments can stay, which spares a visit to every use.
static size_t countInPlace(const Lowering *lowering) {
  size_t count = 0;
  for (; count < lowering->numArguments; ++count) {
    const LoweredValue *value = &lowering->arguments[count];
    if ((value->numPieces != 1 && value->transfer != TRANSFER_PAIR) ||
        value->pieces->index != count)
      break;
  }
  return count;
}

/// Moves the uses of an argument over to its parameters.
static void receive(Rewriter *rewriter, Arrival *arrival, MlirValue old,
                    const MlirValue *parameters) {
  const LoweredValue *value = arrival->value;
  for (size_t i = 0; i < value->numPieces; ++i) {
    arrival->pieces[i] = parameters[value->pieces[i].index];
    mlirBlockArgumentSetLocation(arrival->pieces[i], mlirValueGetLocation(old));
  }
  if (isUnused(old))
    return;
  if (value->transfer != TRANSFER_UNCHANGED) {
    rwArrive(rewriter, arrival);
    mlirValueReplaceAllUsesOfWith(old, arrival->placeholder);
  } else if (old.ptr != arrival->pieces->ptr) {
    mlirValueReplaceAllUsesOfWith(old, *arrival->pieces);
  }
}

/// Appends the new parameters, moves all uses over, and erases the old ones. A
/// gpu.func's attributions follow its parameters, and move along.
static void rewriteEntry(Rewriter *rewriter, Site *function, MlirBlock entry) {
  const Lowering *lowering = function->lowering;
  intptr_t numOld = mlirBlockGetNumArguments(entry);
  size_t inPlace = countInPlace(lowering);
  MlirLocation location = mlirOperationGetLocation(function->op);
  MlirValue *parameters = lowering->operands;
  for (size_t i = 0; i < lowering->numParameters; ++i)
    parameters[i] =
        i < inPlace
            ? mlirBlockGetArgument(entry, (intptr_t)i)
            : mlirBlockAddArgument(
                  entry, mlirFunctionTypeGetInput(lowering->type, (intptr_t)i),
                  location);
  if (lowering->result.transfer == TRANSFER_MEMORY)
    function->resultAddress = parameters[0];

  insertBefore(&rewriter->builder, mlirBlockGetFirstOperation(entry));
  rewriter->builder.at.location = location;
  for (size_t i = 0; i < lowering->numArguments; ++i) {
    MlirValue old = mlirBlockGetArgument(entry, (intptr_t)i);
    receive(rewriter, &function->arrivals[i], old, parameters);
    if (i < inPlace)
      mlirValueSetType(old, lowering->arguments[i].pieces->type);
  }
  for (intptr_t i = (intptr_t)lowering->numArguments; i < numOld; ++i) {
    MlirValue old = mlirBlockGetArgument(entry, i);
    mlirValueReplaceAllUsesOfWith(
        old, mlirBlockAddArgument(entry, mlirValueGetType(old),
                                  mlirValueGetLocation(old)));
  }
  firBlockEraseArguments(entry, inPlace, (size_t)numOld - inPlace);
}

/// Only FIR's functions, which have them from flang, give up their own.
static void setIfAny(const Site *function, const char *name,
                     MlirAttribute value) {
  if (value.ptr &&
      !(function->scope->isPlain && hasAttribute(function->op, name)))
    mlirOperationSetAttributeByName(function->op, str(name), value);
}

/// LLVM reads these from each function, not from the module.
void rwRecordProcessor(const Site *function) {
  const ModuleTarget *target = &function->scope->target;
  setIfAny(function, "target_cpu", target->cpu);
  setIfAny(function, "tune_cpu", target->tuneCPU);
  setIfAny(function, "target_features", target->features);
}

void rwRewriteFunction(Rewriter *rewriter, Site *function) {
  const Lowering *lowering = function->lowering;
  MlirOperation op = function->op;
  mlirOperationRemoveDiscardableAttributeByName(op, str(BIND_C_MARK));
  if (lowering->changesType || lowering->addsAttributes)
    rwMoveAttributes(&rewriter->builder, op, lowering);
  if (!lowering->changesType)
    return;
  mlirOperationSetInherentAttributeByName(
      op, str("function_type"),
      mlirTypeAttrGet(function->kind == OP_LLVM_FUNC ? lowering->llvmType
                                                     : lowering->type));
  if (entryBlockOf(op).ptr)
    rewriteEntry(rewriter, function, entryBlockOf(op));
}
