#include "Aliasing.h"

MlirValue rwSkipDeclarations(const Rewriter *rewriter, MlirValue address) {
  while (isDeclaration(kindOf(rewriter, definitionOf(address))))
    address = mlirOperationGetOperand(definitionOf(address), 0);
  return address;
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

bool rwMayClobber(const Rewriter *rewriter, MlirOperation op,
                  MlirValue address) {
  OpKind kind = kindOf(rewriter, op);
  if (kind == OP_STORE || kind == OP_LLVM_STORE)
    return !areDistinct(rewriter, mlirOperationGetOperand(op, 1), address);
  if (kind == OP_LLVM_MEMCPY)
    return !areDistinct(rewriter, mlirOperationGetOperand(op, 0), address);
  return !isBookkeeping(kind) && firOperationMayWrite(op);
}

bool rwMayTouchMemory(const Rewriter *rewriter, MlirOperation op) {
  return !isBookkeeping(kindOf(rewriter, op)) && firOperationMayTouchMemory(op);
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
