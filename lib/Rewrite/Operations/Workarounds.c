#include "Workarounds.h"

#include "BackEndFaults.h"
#include "Bits.h"

static void buildFence(Builder *builder) {
  MlirContext context = builder->context;
  MlirValue operands[4];
  operands[0] = BUILD(builder, OP_LLVM_ZERO, .results = {builder->pointer});
  operands[1] = rwConstant(builder, integerType(builder, 8), 0);
  operands[2] = rwEmptyAsm(builder, ASM_HIDE,
                           rwConstant(builder, integerType(builder, 32), 0));
  operands[3] = rwConstant(builder, integerType(builder, 1), 1); // Volatile.

  // llvm.intr.memset.inline takes only a constant length.
  int32_t segments[] = {COUNT_OF(operands), 0};
  MlirNamedAttribute attributes[] = {
      named(builder, "intrin",
            mlirStringAttrGet(context, str("llvm.memset.inline"))),
      named(builder, "op_bundle_sizes", mlirDenseI32ArrayGet(context, 0, NULL)),
      named(builder, "operandSegmentSizes",
            mlirDenseI32ArrayGet(context, COUNT_OF(segments), segments))};
  MlirOperationState state =
      mlirOperationStateGet(str("llvm.call_intrinsic"), builder->at.location);
  mlirOperationStateAddOperands(&state, COUNT_OF(operands), operands);
  mlirOperationStateAddAttributes(&state, COUNT_OF(attributes), attributes);
  mlirBlockInsertOwnedOperationBefore(builder->at.block, builder->at.before,
                                      mlirOperationCreate(&state));
}

static void hideOperand(Builder *builder, MlirOperation op, size_t index) {
  MlirValue value = mlirOperationGetOperand(op, (intptr_t)index);
  if (isDefinedBy(builder, value, OP_CONSTANT))
    return;
  insertBefore(builder, op);
  Operand word = {.type = mlirValueGetType(value), .width = 4, .value = value};
  MlirValue hidden = rwEmptyAsm(builder, ASM_HIDE, rwToBits(builder, &word));
  mlirOperationSetOperand(op, (intptr_t)index,
                          rwFromBits(builder, hidden, word.type));
}

static void avoidGlobalISel(Builder *builder, MlirOperation before) {
  insertBefore(builder, before);
  MlirValue unused = rwEmptyAsm(builder, ASM_AVOID_GLOBAL_ISEL, (MlirValue){0});
  mlirOperationSetInherentAttributeByName(definitionOf(unused),
                                          str("has_side_effects"),
                                          mlirUnitAttrGet(builder->context));
}

void rwProtectCall(Builder *builder, const Site *call) {
  const Lowering *lowering = call->lowering;
  if (hasFault(lowering->plan->target, FAULT_NONE))
    return;
  for (size_t i = 0; i < lowering->numArguments; ++i) {
    const LoweredValue *value = &lowering->arguments[i];
    size_t count = 0;
    if (needsHiding(lowering->plan, value->plan))
      hideOperand(builder, call->op,
                  rwFindArguments(call, &count) + value->pieces->index);
  }
  if (needsSelectionDAG(lowering->plan))
    avoidGlobalISel(builder, call->op);
}

void rwProtectReturn(Builder *builder, const Site *site) {
  const FirabiPlan *plan = site->function->lowering->plan;
  if (needsHiding(plan, plan->values))
    hideOperand(builder, site->op, 0);
}

void rwProtectFunction(Builder *builder, const Site *function) {
  if (!needsSelectionDAG(function->lowering->plan))
    return;
  MlirBlock entry = entryBlockOf(function->op);
  if (entry.ptr)
    avoidGlobalISel(builder, mlirBlockGetFirstOperation(entry));
}

static const OpKind stackMoves[] = {OP_ALLOCA, OP_LLVM_ALLOCA,
                                    OP_LLVM_STACKRESTORE};

typedef struct Fencer {
  Builder *builder;
  MlirBlock entry;
  bool hasFenced;
} Fencer;

static bool fenceMove(MlirOperation op, size_t sought, void *userData) {
  Fencer *fencer = userData;
  // flang's conversion moves a fir.alloca of fixed size to the entry.
  bool isFixed = !mlirOperationGetNumOperands(op) ||
                 (stackMoves[sought] == OP_LLVM_ALLOCA &&
                  mlirBlockEqual(mlirOperationGetBlock(op), fencer->entry) &&
                  isDefinedBy(fencer->builder, mlirOperationGetOperand(op, 0),
                              OP_LLVM_CONSTANT));
  if (!isFixed) {
    insertAfter(fencer->builder, op);
    buildFence(fencer->builder);
    fencer->hasFenced = true;
  }
  return false;
}

/// LLVM's inliner would do this itself, but with no fence.
static void restoreStackAtReturns(Builder *builder, const Site *function) {
  insertBefore(builder, mlirBlockGetFirstOperation(entryBlockOf(function->op)));
  MlirValue saved =
      BUILD(builder, OP_LLVM_STACKSAVE, .results = {builder->pointer});
  for (const Site *use = function->uses; use; use = use->next) {
    if (!isReturn(use->kind))
      continue;
    insertBefore(builder, use->op);
    BUILD(builder, OP_LLVM_STACKRESTORE, .operands = {saved});
    buildFence(builder);
  }
}

void rwProtectStack(Builder *builder, const Site *member) {
  if (isModule(member->kind) ||
      !hasFault(member->scope->target.target, FAULT_OLD_STACK_POINTER))
    return;
  MlirIdentifier names[COUNT_OF(stackMoves)];
  for (size_t i = 0; i < COUNT_OF(names); ++i)
    names[i] = builder->names[stackMoves[i]];
  Fencer fencer = {.builder = builder};
  if (isFunction(member->kind))
    fencer.entry = entryBlockOf(member->op);
  firOperationVisitNamed(member->op, names, COUNT_OF(names), fenceMove,
                         &fencer);
  if (fencer.hasFenced && fencer.entry.ptr)
    restoreStackAtReturns(builder, member);
}
