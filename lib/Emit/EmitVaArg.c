// Spells the steps by which the core says that va_arg finds an argument.
#include "Operands.h"
#include "VaArg.h"

typedef struct Fetch {
  const Emitter *emitter;
  const VaArg *arg;
  Address list, to;
  unsigned word; ///< The size of a pointer.
} Fetch;

static void copyParts(const Fetch *fetch, const VaPart *parts, unsigned count,
                      const Address *starts) {
  const Emitter *emitter = fetch->emitter;
  for (const VaPart *part = parts; part < parts + count; ++part)
    emitCopy(emitter, emitOffset(emitter, fetch->to, part->offset),
             emitOffset(emitter, starts[part->area], part->position),
             part->size);
}

static LLVMValueRef loadPointer(const Fetch *fetch, unsigned offset) {
  return emitLoad(fetch->emitter, pointerType(fetch->emitter),
                  emitOffset(fetch->emitter, fetch->list, offset));
}

static void fetchFromStack(const Fetch *fetch) {
  const Emitter *emitter = fetch->emitter;
  const VaArg *arg = fetch->arg;
  Address next = {
      loadPointer(fetch, arg->stackOffset),
      (unsigned)minOf(fetch->word, arg->stackAdvance & -arg->stackAdvance)};
  if (arg->stackAlignment > 1) {
    LLVMValueRef operands[] = {
        emitOffset(emitter, next, arg->stackAlignment - 1).pointer,
        LLVMConstInt(integerType(emitter, fetch->word),
                     -(uint64_t)arg->stackAlignment, true)};
    next = (Address){emitIntrinsic(emitter, "llvm.ptrmask",
                                   LLVMTypeOf(operands[1]), operands, 2),
                     arg->stackAlignment};
  }
  emitStore(emitter, emitOffset(emitter, next, arg->stackAdvance).pointer,
            emitOffset(emitter, fetch->list, arg->stackOffset));
  copyParts(fetch, arg->onStack, arg->numOnStack, &next);
}

static LLVMValueRef numberFor(const Fetch *fetch, const SaveArea *area,
                              int64_t number) {
  return LLVMConstInt(integerType(fetch->emitter, area->counterSize),
                      (uint64_t)number, true);
}

static Address counterOf(const Fetch *fetch, const SaveArea *area) {
  return emitOffset(fetch->emitter, fetch->list, area->counterOffset);
}

static LLVMValueRef loadCounter(const Fetch *fetch, const SaveArea *area) {
  LLVMBuilderRef builder = fetch->emitter->builder;
  LLVMValueRef counter =
      emitLoad(fetch->emitter, integerType(fetch->emitter, area->counterSize),
               counterOf(fetch, area));
  if (!area->counterAlignment)
    return counter;
  counter = LLVMBuildAdd(
      builder, counter, numberFor(fetch, area, area->counterAlignment - 1), "");
  return LLVMBuildAnd(builder, counter,
                      numberFor(fetch, area, -area->counterAlignment), "");
}

/// Advances the counter, and returns where the argument starts.
static Address takeRegisters(const Fetch *fetch, const SaveArea *area,
                             LLVMValueRef counter) {
  const Emitter *emitter = fetch->emitter;
  LLVMBuilderRef builder = emitter->builder;
  emitStore(
      emitter,
      LLVMBuildAdd(builder, counter, numberFor(fetch, area, area->advance), ""),
      counterOf(fetch, area));
  LLVMValueRef start =
      LLVMBuildGEP2(builder, integerType(emitter, area->scale),
                    loadPointer(fetch, area->pointerOffset), &counter, 1, "");
  return emitOffset(emitter, (Address){start, fetch->word}, area->bias);
}

static void fetchFromEither(const Fetch *fetch) {
  const Emitter *emitter = fetch->emitter;
  LLVMBuilderRef builder = emitter->builder;
  const SaveArea *areas = fetch->arg->areas;
  LLVMValueRef counters[2] = {0};
  LLVMValueRef allFit = NULL;
  for (unsigned i = 0; i < 2; ++i) {
    if (!areas[i].advance)
      continue;
    counters[i] = loadCounter(fetch, &areas[i]);
    LLVMValueRef fits = LLVMBuildICmp(
        builder, LLVMIntSLE, counters[i],
        numberFor(fetch, &areas[i], areas[i].limit - areas[i].advance), "");
    allFit = allFit ? LLVMBuildAnd(builder, allFit, fits, "") : fits;
  }
  LLVMBasicBlockRef saved = LLVMAppendBasicBlockInContext(
      emitter->context, emitter->function, "va.saved");
  LLVMBasicBlockRef onStack = LLVMAppendBasicBlockInContext(
      emitter->context, emitter->function, "va.stack");
  LLVMBasicBlockRef after = LLVMAppendBasicBlockInContext(
      emitter->context, emitter->function, "va.end");
  LLVMBuildCondBr(builder, allFit, saved, onStack);

  LLVMPositionBuilderAtEnd(builder, saved);
  Address starts[2] = {{0}};
  for (unsigned i = 0; i < 2; ++i)
    if (areas[i].advance)
      starts[i] = takeRegisters(fetch, &areas[i], counters[i]);
  copyParts(fetch, fetch->arg->saved, fetch->arg->numSaved, starts);
  LLVMBuildBr(builder, after);

  LLVMPositionBuilderAtEnd(builder, onStack);
  for (unsigned i = 0; i < 2; ++i)
    if (areas[i].advance && areas[i].closes)
      emitStore(emitter, numberFor(fetch, &areas[i], areas[i].limit),
                counterOf(fetch, &areas[i]));
  fetchFromStack(fetch);
  LLVMBuildBr(builder, after);
  LLVMPositionBuilderAtEnd(builder, after);
}

static bool checkList(LLVMValueRef list, FirabiError *error) {
  return (list && LLVMGetTypeKind(LLVMTypeOf(list)) == LLVMPointerTypeKind) ||
         abiFail(error, FIRABI_INVALID,
                 "the va_list is not given by its address");
}

/// A list that an ms_abi or sysv_abi function has started follows its
/// convention.
static FirabiConvention conventionOf(const Emitter *emitter,
                                     LLVMValueRef list) {
  unsigned own =
      LLVMIsAAllocaInst(list) ? LLVMGetFunctionCallConv(emitter->function) : 0;
  return own == LLVMWin64CallConv       ? FIRABI_CC_MS_ABI
         : own == LLVMX8664SysVCallConv ? FIRABI_CC_SYSV_ABI
                                        : FIRABI_CC_C;
}

LLVMValueRef firabiLLVMBuildVaArg(LLVMBuilderRef builder,
                                  const FirabiTarget *target, LLVMValueRef list,
                                  const FirabiType *type, FirabiOperand form,
                                  FirabiError *error) {
  Emitter emitter;
  VaArg arg;
  if (!beginEmitting(&emitter, builder, target, error) ||
      !checkList(list, error) ||
      !abiLocateVaArg(target, conventionOf(&emitter, list), type, &arg,
                      error) ||
      !checkPromoted(type, error) ||
      !checkOperand(&emitter, type, form, true, error))
    return NULL;
  if (LLVMGetBasicBlockTerminator(LLVMGetInsertBlock(builder)))
    return abiFail(error, FIRABI_INVALID,
                   "va_arg may branch, so its block must not have ended yet");
  unsigned word = firabiTargetGetPointerSize(target);
  Fetch fetch = {&emitter,
                 &arg,
                 {list, word},
                 arg.isIndirect ? emitTemporary(&emitter, word, word)
                                : emitDestination(&emitter, type, form),
                 word};
  if (arg.numSaved)
    fetchFromEither(&fetch);
  else if (arg.stackAdvance || arg.stackAlignment > 1)
    fetchFromStack(&fetch);
  Address from = fetch.to;
  // LLVM's own copy of a byval argument need not be aligned as its type is.
  if (arg.isIndirect)
    from = (Address){emitLoad(&emitter, pointerType(&emitter), fetch.to),
                     (unsigned)minOf(type->alignment, word)};
  LLVMValueRef value =
      emitDelivery(&emitter, type, from, !arg.isIndirect, form);
  return value ? value : abiFailOutOfMemory(error);
}

LLVMValueRef firabiLLVMBuildVaStart(LLVMBuilderRef builder,
                                    FirabiError *error) {
  Emitter emitter;
  if (!beginEmitting(&emitter, builder, NULL, error))
    return NULL;
  if (!LLVMIsFunctionVarArg(LLVMGlobalGetValueType(emitter.function)))
    return abiFail(error, FIRABI_INVALID, "the function is not variadic");
  LLVMValueRef list = LLVMBuildPointerCast(
      builder, emitTemporary(&emitter, VA_LIST_SIZE, VA_LIST_ALIGNMENT).pointer,
      pointerType(&emitter), "");
  emitIntrinsic(&emitter, "llvm.va_start", NULL, &list, 1);
  return list;
}

LLVMValueRef firabiLLVMBuildVaEnd(LLVMBuilderRef builder, LLVMValueRef list,
                                  FirabiError *error) {
  Emitter emitter;
  if (!beginEmitting(&emitter, builder, NULL, error) || !checkList(list, error))
    return NULL;
  return emitIntrinsic(&emitter, "llvm.va_end", NULL, &list, 1);
}
