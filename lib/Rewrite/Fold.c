#include "Fold.h"

/// Each check gives up after this many operations, to keep the pass linear.
enum { SEARCH_LIMIT = 256 };

static OpKind kindOf(const Rewriter *rewriter, MlirOperation op) {
  return rwKindOf(&rewriter->builder, op);
}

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

static bool isDeclaration(OpKind kind) {
  return kind == OP_DECLARE || kind == OP_LOWERED_DECLARE;
}

static MlirValue skipDeclarations(const Rewriter *rewriter, MlirValue address) {
  while (isDeclaration(kindOf(rewriter, definitionOf(address))))
    address = mlirOperationGetOperand(definitionOf(address), 0);
  return address;
}

MlirValue rwConstantBehind(const Rewriter *rewriter, MlirOperation load) {
  MlirOperation address = definitionOf(
      skipDeclarations(rewriter, mlirOperationGetOperand(load, 0)));
  const Site *global =
      kindOf(rewriter, address) == OP_ADDRESS_OF
          ? rwLookUp(rewriter->scope, attributeOf(address, "symbol"))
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

/// Whether the result of `op` points into the object that its operand 0 does.
static bool derivesAddress(const Rewriter *rewriter, MlirOperation op) {
  OpKind kind = kindOf(rewriter, op);
  return (isDeclaration(kind) || kind == OP_COORDINATE_OF ||
          kind == OP_LOWERED_ARRAY_COOR || kind == OP_ARRAY_COOR ||
          kind == OP_CONVERT || kind == OP_LLVM_GEP ||
          kind == OP_LLVM_ADDRSPACECAST) &&
         firTypeIsAnAddress(mlirValueGetType(resultOf(op))) &&
         firTypeIsAnAddress(mlirValueGetType(mlirOperationGetOperand(op, 0)));
}

static MlirValue objectOf(const Rewriter *rewriter, MlirValue address) {
  while (derivesAddress(rewriter, definitionOf(address)))
    address = mlirOperationGetOperand(definitionOf(address), 0);
  return address;
}

static bool isLocal(const Rewriter *rewriter, MlirValue object) {
  OpKind kind = kindOf(rewriter, definitionOf(object));
  return kind == OP_ALLOCA || kind == OP_LLVM_ALLOCA;
}

/// Whether an object is known to be no local variable but, perhaps, itself.
static bool isIdentified(const Rewriter *rewriter, MlirValue object) {
  if (!mlirValueIsABlockArgument(object))
    return isLocal(rewriter, object) ||
           isDefinedBy(&rewriter->builder, object, OP_ADDRESS_OF);
  MlirBlock block = mlirBlockArgumentGetOwner(object);
  MlirOperation owner = mlirBlockGetParentOperation(block);
  return kindOf(rewriter, owner) == OP_FUNC &&
         mlirBlockEqual(block, entryBlockOf(owner));
}

static bool areDistinct(const Rewriter *rewriter, MlirValue a, MlirValue b) {
  a = objectOf(rewriter, a);
  b = objectOf(rewriter, b);
  return !mlirValueEqual(a, b) &&
         (isLocal(rewriter, a) || isLocal(rewriter, b)) &&
         isIdentified(rewriter, a) && isIdentified(rewriter, b);
}

/// These claim memory effects only so that nothing reorders or removes them.
static bool isBookkeeping(OpKind kind) {
  return isDeclaration(kind) || kind == OP_ALLOCA || kind == OP_LLVM_ALLOCA ||
         kind == OP_LLVM_STACKSAVE;
}

static bool mayClobber(const Rewriter *rewriter, MlirOperation op,
                       MlirValue address) {
  OpKind kind = kindOf(rewriter, op);
  if (kind == OP_STORE || kind == OP_LLVM_STORE)
    return !areDistinct(rewriter, mlirOperationGetOperand(op, 1), address);
  if (kind == OP_LLVM_MEMCPY)
    return !areDistinct(rewriter, mlirOperationGetOperand(op, 0), address);
  return !isBookkeeping(kind) && firOperationMayWrite(op);
}

MlirValue rwUnchangedSource(const Rewriter *rewriter, MlirOperation load,
                            MlirOperation user) {
  MlirValue address = mlirOperationGetOperand(load, 0);
  MlirOperation op = mlirOperationGetNextInBlock(load);
  for (unsigned i = 0; op.ptr && i < SEARCH_LIMIT; ++i) {
    if (mlirOperationEqual(op, user))
      return address;
    if (mayClobber(rewriter, op, address))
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
        (!isBookkeeping(kindOf(rewriter, op)) &&
         firOperationMayTouchMemory(op)))
      break;
    op = mlirOperationGetNextInBlock(op);
  }
  return (MlirOperation){0};
}

/// A callee cannot keep an address that it gets as byval or sret.
static bool isTransientOperand(MlirOperation call, unsigned operand) {
  MlirAttribute attributes = attributeOf(call, "arg_attrs");
  if (!attributes.ptr)
    return false;
  intptr_t index = operand - (mlirOperationGetNumOperands(call) -
                              mlirArrayAttrGetNumElements(attributes));
  if (index < 0)
    return false;
  MlirAttribute own = mlirArrayAttrGetElement(attributes, index);
  return mlirDictionaryAttrGetElementByName(own, str("llvm.byval")).ptr ||
         mlirDictionaryAttrGetElementByName(own, str("llvm.sret")).ptr;
}

static bool escapes(const Rewriter *rewriter, MlirValue address,
                    unsigned *budget) {
  for (MlirOpOperand use = mlirValueGetFirstUse(address); use.ptr;
       use = mlirOpOperandGetNextUse(use)) {
    MlirOperation op = mlirOpOperandGetOwner(use);
    OpKind kind = kindOf(rewriter, op);
    unsigned operand = mlirOpOperandGetOperandNumber(use);
    if (!*budget)
      return true;
    --*budget;
    bool isSafe = false;
    // flang leaves behind tuples that hold an address and are never used.
    if (kind == OP_INSERT_VALUE ||
        (operand == 0 && derivesAddress(rewriter, op)))
      isSafe = !escapes(rewriter, resultOf(op), budget);
    else if (kind == OP_STORE || kind == OP_LLVM_STORE ||
             kind == OP_SAVE_RESULT)
      isSafe = operand == 1;
    else if (kind == OP_CALL || kind == OP_FUNC_CALL)
      isSafe = firTypeIsAnAddress(mlirValueGetType(address)) &&
               isTransientOperand(op, operand);
    else
      isSafe =
          kind == OP_LOAD || kind == OP_LLVM_LOAD || kind == OP_LLVM_MEMCPY;
    if (!isSafe)
      return true;
  }
  return false;
}

bool rwIsPrivateVariable(const Rewriter *rewriter, MlirValue address) {
  MlirValue object = objectOf(rewriter, address);
  unsigned budget = SEARCH_LIMIT;
  return isDefinedBy(&rewriter->builder, object, OP_ALLOCA) &&
         !escapes(rewriter, object, &budget);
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
  MlirValue source = load.ptr && site->function->numReturns == 1
                         ? rwUnchangedSource(rewriter, load, site->op)
                         : (MlirValue){0};
  if (!source.ptr)
    return source;
  MlirValue variable = skipDeclarations(rewriter, source);
  return isEntryVariable(rewriter, variable, site->function->resultAddress) &&
                 rwIsPrivateVariable(rewriter, variable)
             ? variable
             : (MlirValue){0};
}

void rwDropAliasTags(const Rewriter *rewriter, MlirValue address) {
  for (MlirOpOperand use = mlirValueGetFirstUse(address); use.ptr;
       use = mlirOpOperandGetNextUse(use)) {
    MlirOperation op = mlirOpOperandGetOwner(use);
    if (derivesAddress(rewriter, op))
      rwDropAliasTags(rewriter, resultOf(op));
    else if (hasAttribute(op, "tbaa"))
      mlirOperationSetInherentAttributeByName(op, str("tbaa"),
                                              (MlirAttribute){0});
  }
}

MlirValue rwParameterVariable(const Rewriter *rewriter,
                              const Arrival *arrival) {
  const FirabiValue *plan = arrival->value->plan;
  MlirOpOperand use = onlyUseOf(arrival->placeholder);
  if (!use.ptr || arrival->isLent ||
      firabiValueGetPassing(plan) == FIRABI_PASS_BYREF ||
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
    if (kind == OP_FUNC || kind == OP_GPU_FUNC)
      return true;
    MlirStringRef name = mlirIdentifierStr(mlirOperationGetName(user));
    if (name.length < 4 || (memcmp(name.data, "fir.", 4) != 0 &&
                            memcmp(name.data, "scf.", 4) != 0))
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
        firabiPieceGetOffset(a->plan) != firabiPieceGetOffset(b->plan) ||
        firabiPieceGetSize(a->plan) != firabiPieceGetSize(b->plan))
      return false;
  }
  return true;
}
