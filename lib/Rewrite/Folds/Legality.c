#include "Legality.h"

#include "Aliasing.h"

/// Attributes (volatile, nontemporal, access groups) promise or demand
/// something of one access that would be lost in several.
static bool isPlainAccess(MlirOperation op, MlirValue address) {
  return !firTypeIsVolatile(mlirValueGetType(address)) &&
         !firAccessHasHints(op);
}

MlirOperation rwFoldableLoad(const Rewriter *rewriter, MlirValue value) {
  MlirOperation op = definitionOf(value);
  if (kindOf(rewriter, op) != OP_LOAD ||
      !isPlainAccess(op, mlirOperationGetOperand(op, 0)))
    return (MlirOperation){0};
  return op;
}

MlirValue rwFoldableStore(const Rewriter *rewriter, MlirOpOperand use) {
  MlirOperation op = mlirOpOperandGetOwner(use);
  if (kindOf(rewriter, op) != OP_STORE ||
      mlirOpOperandGetOperandNumber(use) != 0)
    return (MlirValue){0};
  MlirValue address = mlirOperationGetOperand(op, 1);
  return isPlainAccess(op, address) ? address : (MlirValue){0};
}

MlirValue rwConstantBehind(const Rewriter *rewriter, MlirOperation load) {
  MlirOperation address = definitionOf(
      rwSkipDeclarations(rewriter, mlirOperationGetOperand(load, 0)));
  const Site *global =
      kindOf(rewriter, address) == OP_ADDRESS_OF
          ? rwLookUp(rewriter->member->scope, attributeOf(address, "symbol"))
          : NULL;
  if (!global || global->kind != OP_GLOBAL ||
      !hasAttribute(global->op, "constant") || !entryBlockOf(global->op).ptr)
    return (MlirValue){0};
  // The linker may pick another definition of a weak or common global.
  MlirStringRef linkage = stringOf(attributeOf(global->op, "linkName"));
  if (linkage.length && !mlirStringRefEqual(linkage, str("internal")) &&
      !mlirStringRefEqual(linkage, str("linkonce_odr")))
    return (MlirValue){0};
  MlirOperation end = mlirBlockGetTerminator(entryBlockOf(global->op));
  MlirValue value = end.ptr && mlirOperationGetNumOperands(end) == 1
                        ? mlirOperationGetOperand(end, 0)
                        : (MlirValue){0};
  return value.ptr && mlirTypeEqual(mlirValueGetType(value),
                                    mlirValueGetType(resultOf(load)))
             ? value
             : (MlirValue){0};
}

MlirValue rwUnchangedSource(const Rewriter *rewriter, MlirOperation load,
                            MlirOperation user) {
  MlirValue address = mlirOperationGetOperand(load, 0);
  MlirOperation op = mlirOperationGetNextInBlock(load);
  for (unsigned i = 0; op.ptr && i < SEARCH_LIMIT; ++i) {
    if (mlirOperationEqual(op, user))
      return address;
    if (rwMayClobber(rewriter, op, address))
      break;
    op = mlirOperationGetNextInBlock(op);
  }
  return (MlirValue){0};
}

static MlirOpOperand onlyUseOf(MlirValue value) {
  MlirOpOperand use = mlirValueGetFirstUse(value);
  return use.ptr && !mlirOpOperandGetNextUse(use).ptr ? use
                                                      : (MlirOpOperand){0};
}

MlirOperation rwImmediateStore(const Rewriter *rewriter, MlirOperation call) {
  MlirOpOperand use = onlyUseOf(resultOf(call));
  MlirValue address = use.ptr ? rwFoldableStore(rewriter, use) : (MlirValue){0};
  MlirOperation op = mlirOperationGetNextInBlock(call);
  for (unsigned i = 0; address.ptr && op.ptr && i < SEARCH_LIMIT; ++i) {
    if (mlirOperationEqual(op, mlirOpOperandGetOwner(use)))
      return op;
    if (mlirOperationEqual(op, definitionOf(address)) ||
        rwMayTouchMemory(rewriter, op))
      break;
    op = mlirOperationGetNextInBlock(op);
  }
  return (MlirOperation){0};
}

/// Whether `address` is a whole variable of `parameter`'s type, allocated once
/// on entry to the function that has that parameter.
static bool isEntryVariable(const Rewriter *rewriter, MlirValue address,
                            MlirValue parameter) {
  MlirOperation alloca = definitionOf(address);
  return kindOf(rewriter, alloca) == OP_ALLOCA &&
         !mlirOperationGetNumOperands(alloca) &&
         mlirTypeEqual(mlirValueGetType(address),
                       mlirValueGetType(parameter)) &&
         mlirBlockEqual(mlirOperationGetBlock(alloca),
                        mlirBlockArgumentGetOwner(parameter));
}

MlirValue rwResultVariable(const Rewriter *rewriter, const Site *site) {
  MlirOperation load =
      rwFoldableLoad(rewriter, mlirOperationGetOperand(site->op, 0));
  MlirValue source = load.ptr && site->function->numReturns == 1 &&
                             !isUnderaligned(&site->function->lowering->result)
                         ? rwUnchangedSource(rewriter, load, site->op)
                         : (MlirValue){0};
  if (!source.ptr)
    return source;
  MlirValue variable = rwSkipDeclarations(rewriter, source);
  return isEntryVariable(rewriter, variable, site->function->resultAddress) &&
                 rwIsPrivateVariable(rewriter, variable)
             ? variable
             : (MlirValue){0};
}

MlirValue rwParameterVariable(const Rewriter *rewriter,
                              const Arrival *arrival) {
  const FirabiValue *plan = arrival->value->plan;
  MlirOpOperand use = onlyUseOf(arrival->placeholder);
  if (!use.ptr || arrival->isLent || plan->passing == FIRABI_PASS_BYREF ||
      isUnderaligned(arrival->value))
    return (MlirValue){0};
  MlirValue variable = rwFoldableStore(rewriter, use);
  // With the store right after the alloca, nothing can have used it before.
  return variable.ptr &&
                 isEntryVariable(rewriter, variable, arrival->pieces[0]) &&
                 mlirOperationEqual(
                     mlirOperationGetNextInBlock(definitionOf(variable)),
                     mlirOpOperandGetOwner(use))
             ? variable
             : (MlirValue){0};
}

/// An OpenMP task may outlive the function, and a device has other memory.
bool rwSeesParameters(const Rewriter *rewriter, MlirOperation user) {
  for (;;) {
    user = mlirOperationGetParentOperation(user);
    OpKind kind = kindOf(rewriter, user);
    if (isFunction(kind))
      return true;
    MlirStringRef name = mlirIdentifierStr(mlirOperationGetName(user));
    if (!hasPrefix(name, "fir.") && !hasPrefix(name, "scf."))
      return false;
  }
}

bool rwPassesThrough(const Arrival *arrival, const LoweredValue *value) {
  const LoweredValue *arrived = arrival->value;
  if (arrived->transfer != value->transfer ||
      arrived->numPieces != value->numPieces)
    return false;
  for (size_t i = 0; i < value->numPieces; ++i) {
    const LoweredPiece *a = &arrived->pieces[i];
    const LoweredPiece *b = &value->pieces[i];
    if (!mlirTypeEqual(a->type, b->type) ||
        a->plan->offset != b->plan->offset || a->plan->size != b->plan->size)
      return false;
  }
  return true;
}
