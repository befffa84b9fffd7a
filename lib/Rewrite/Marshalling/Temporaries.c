#include "Temporaries.h"

#include "mlir-c/Dialect/LLVM.h"

static bool isAnyOf(MlirOperation op, const char *const *names) {
  while (*names && !isNamed(op, *names))
    ++names;
  return *names;
}

/// Each thread that runs the region runs it in a stack frame of its own.
static const char *const framed[] = {"func.func",    "gpu.func", "llvm.func",
                                     "omp.parallel", "omp.task", "omp.teams",
                                     "omp.target",   NULL};

/// The region runs in its parent's frame, one iteration at a time.
static const char *const sequential[] = {
    "fir.do_loop", "fir.if",       "fir.iterate_while", "scf.for",
    "scf.if",      "scf.while",    "omp.wsloop",        "omp.loop_nest",
    "omp.single",  "omp.sections", "omp.section",       "omp.master",
    "omp.masked",  "omp.critical", "omp.taskgroup",     NULL};

Frame rwOpenFrame(const Rewriter *rewriter) {
  MlirBlock block = rewriter->builder.at.block;
  MlirOperation parent = mlirBlockGetParentOperation(block);
  while (!isAnyOf(parent, framed)) {
    if (!isAnyOf(parent, sequential))
      return (Frame){0};
    block = mlirOperationGetBlock(parent);
    parent = mlirBlockGetParentOperation(block);
  }
  return (Frame){.home =
                     mlirRegionGetFirstBlock(mlirBlockGetParentRegion(block))};
}

static MlirType stackPointerType(const Rewriter *rewriter) {
  return mlirLLVMPointerTypeGet(rewriter->builder.context,
                                rewriter->member->scope->stackAddressSpace);
}

static unsigned alignmentOf(const LoweredValue *value) {
  return (unsigned)maxOf(value->plan->alignment,
                         value->layout->plain.alignment);
}

static MlirValue allocate(Rewriter *rewriter, MlirType bytes,
                          unsigned alignment) {
  Builder *builder = &rewriter->builder;
  MlirValue one =
      BUILD(builder, OP_LLVM_CONSTANT, .results = {integerType(builder, 32)},
            .attributes = {{"value", integerAttribute(builder, 32, 1)}});
  return BUILD(
      builder, OP_LLVM_ALLOCA, .results = {stackPointerType(rewriter)},
      .operands = {one},
      .attributes = {{"elem_type", mlirTypeAttrGet(bytes)},
                     {"alignment", integerAttribute(builder, 64, alignment)}});
}

MlirValue rwTemporary(Rewriter *rewriter, Frame *frame,
                      const LoweredValue *value, bool lasting) {
  Builder *builder = &rewriter->builder;
  uint64_t size = value->layout->size;
  MlirType bytes = firLLVMArrayTypeGet(integerType(builder, 8), size);
  unsigned alignment = alignmentOf(value);
  if (!frame->home.ptr) {
    if (!frame->savedStack.ptr)
      frame->savedStack = BUILD(builder, OP_LLVM_STACKSAVE,
                                .results = {stackPointerType(rewriter)});
    return allocate(rewriter, bytes, alignment);
  }
  // The key packs the size, the alignment and the ordinal, where they fit.
  unsigned ordinal = frame->numTemporaries++;
  bool isShared = !lasting && size <= UINT32_MAX && sizeof(uintptr_t) == 8;
  uintptr_t tag = (uintptr_t)(size << 32 | (uint64_t)ordinal << 8 | alignment);
  MlirValue temporary = {
      isShared ? mapGet(&rewriter->temporaries, frame->home.ptr, tag) : NULL};
  if (temporary.ptr)
    return temporary;
  Position saved = builder->at;
  builder->at.block = frame->home;
  builder->at.before = mlirBlockGetFirstOperation(frame->home);
  temporary = allocate(rewriter, bytes, alignment);
  builder->at = saved;
  if (isShared)
    mapPut(&rewriter->temporaries, frame->home.ptr, tag, temporary.ptr);
  return temporary;
}

void rwCloseFrame(Rewriter *rewriter, const Frame *frame) {
  if (frame->savedStack.ptr)
    BUILD(&rewriter->builder, OP_LLVM_STACKRESTORE,
          .operands = {frame->savedStack});
}
