#include "WithoutFIR.h"

static bool noteMark(MlirOperation op, size_t sought, void *userData) {
  (void)sought;
  *(bool *)userData |= hasAttribute(op, BIND_C_MARK);
  return true;
}

/// flang gives each of its modules the default kinds.
bool rwIsPlainModule(const Builder *builder, MlirOperation module) {
  const MlirIdentifier *names = builder->names;
  MlirIdentifier markable[] = {names[OP_FUNC], names[OP_LLVM_FUNC],
                               names[OP_FUNC_CALL_INDIRECT],
                               names[OP_LLVM_CALL], names[OP_LLVM_INVOKE]};
  bool isPlain = hasAttribute(module, PLAIN_MARK);
  if (!hasAttribute(module, "fir.defaultkind"))
    firOperationVisitNamed(module, markable, COUNT_OF(markable), noteMark,
                           &isPlain);
  return isPlain;
}

/// The pass puts code after a call, and the call's copies in the caller's
/// frame.
const char *rwFaultOfLLVMCall(const Site *call) {
  const Lowering *lowering = call->lowering;
  MlirContext context = mlirOperationGetContext(call->op);
  MlirAttribute tail = attributeOf(call->op, "TailCallKind");
  if (call->kind == OP_LLVM_INVOKE &&
      lowering->result.transfer != TRANSFER_UNCHANGED)
    return "cannot lower this invoke: the ABI changes its result";
  if (tail.ptr && lowering->changesType &&
      (mlirAttributeEqual(
           tail, mlirAttributeParseGet(context,
                                       str("#llvm.tailcallkind<musttail>"))) ||
       (lowering->usesMemory &&
        mlirAttributeEqual(
            tail,
            mlirAttributeParseGet(context, str("#llvm.tailcallkind<tail>"))))))
    return "cannot lower this tail call: the ABI changes its values";
  return NULL;
}

/// Nothing else would tell the author of a module that it needs marks.
void rwWarnIfUnmarked(const Site *function, MlirType type) {
  intptr_t count = mlirFunctionTypeGetNumInputs(type);
  bool hasAggregate = false;
  for (intptr_t i = 0; i < count + mlirFunctionTypeGetNumResults(type); ++i)
    hasAggregate |= firTypeIsAnLLVMAggregate(
        i < count ? mlirFunctionTypeGetInput(type, i)
                  : mlirFunctionTypeGetResult(type, i - count));
  if (hasAggregate && !function->scope->isLowered &&
      !function->scope->isPlain &&
      !hasAttribute(function->scope->module, "fir.defaultkind"))
    firEmitWarning(mlirOperationGetLocation(function->op),
                   "this function's structs and arrays are left as they are; "
                   "if it is C's, give it the attribute " BIND_C_MARK);
}
