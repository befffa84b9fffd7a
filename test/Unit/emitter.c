// The emitter's refusals, and the validity of what it emits on every target.
#include "Emitted.h"

static void testRandomSignatures(const char *triple, uint64_t state) {
  enum { SIGNATURES = 300 };
  FirabiTarget *target = firabiTargetCreate(triple, NULL, NULL, NULL);
  unsigned emitted = 0;
  for (unsigned i = 0; i < SIGNATURES; ++i) {
    uint8_t bytes[400];
    Choices choices = drawChoices(bytes, sizeof bytes, &state);
    emitted += checkEmitted(target, &choices);
  }
  check(emitted > SIGNATURES / 8, triple, __LINE__);
  firabiTargetDestroy(target);
}

static void testRefusals(void) {
  FirabiTarget *target =
      firabiTargetCreate("armv7-linux-gnueabihf", NULL, NULL, NULL);
  FirabiTypeContext *types = firabiTypeContextCreate(target, NULL);
  const FirabiType *real = firabiTypeGetC(types, "float", NULL);
  FirabiRecord either = {.fields = &(FirabiField){.type = real},
                         .numFields = 1,
                         .flags = FIRABI_RECORD_UNION};
  const FirabiType *overlay = firabiTypeGetCRecord(types, &either, NULL);
  FirabiPlan *plan =
      firabiPlanCreate(target, &SIGNATURE(NULL, real, overlay), NULL, 0, NULL);
  FirabiPlan *other =
      firabiPlanCreate(target, &SIGNATURE(real, real), NULL, 0, NULL);
  FirabiPlan *vector = firabiPlanCreate(
      target, &SIGNATURE(NULL, firabiTypeGetVector(types, real, 4, NULL)), NULL,
      0, NULL);
  Scene scene = openScene(target);
  LLVMBuilderRef builder = scene.builder;
  FirabiOperand value = {0};

  CHECK_FAILS(firabiLLVMBuildArgument(builder, plan, 0, value, &error),
              FIRABI_INVALID, "not in a function");
  CHECK_FAILS(firabiLLVMAddFunction(scene.module, vector, "v", &error),
              FIRABI_UNSUPPORTED, "+neon");
  CHECK(beginFunction(scene, plan, NULL));
  LLVMValueRef f = LLVMGetNamedFunction(scene.module, "f");
  CHECK(firabiLLVMAddFunction(scene.module, plan, "f", NULL) == f);
  CHECK_FAILS(firabiLLVMAddFunction(scene.module, other, "f", &error),
              FIRABI_INVALID, "another type");
  CHECK_FAILS(firabiLLVMBuildReturn(builder, other, value, &error),
              FIRABI_INVALID, "not made from this plan");
  CHECK_FAILS(firabiLLVMBuildArgument(builder, plan, 2, value, &error),
              FIRABI_INVALID, "only 2 named");
  CHECK_FAILS(firabiLLVMBuildArgument(builder, plan, 1, value, &error),
              FIRABI_INVALID, "argument 2: it holds a union");
  CHECK_FAILS(firabiLLVMBuildResultAddress(builder, plan, &error),
              FIRABI_INVALID, "no result");
  CHECK_FAILS(firabiLLVMBuildVaStart(builder, &error), FIRABI_INVALID,
              "not variadic");
  CHECK_FAILS(firabiLLVMBuildVaArg(builder, target, f, real, value, &error),
              FIRABI_INVALID, "promotes");
  FirabiOperand wrong[] = {
      {.ref = LLVMConstNull(LLVMDoubleTypeInContext(scene.context))},
      {f, true}};
  CHECK_FAILS(firabiLLVMBuildCall(builder, plan, f, wrong, NULL, &error),
              FIRABI_INVALID, "argument 1: it has the type double, not float");
  CHECK(!LLVMGetFirstInstruction(LLVMGetInsertBlock(builder)));

  closeScene(scene);
  firabiPlanDestroy(vector);
  firabiPlanDestroy(other);
  firabiPlanDestroy(plan);
  firabiTypeContextDestroy(types);
  firabiTargetDestroy(target);
}

static void testGetters(void) {
  FirabiTarget *target = firabiTargetCreate("riscv64", NULL, " +m, a", NULL);
  CHECK_TEXT(firabiLLVMGetFeatures(target), "+f,+d,+m,+a");
  CHECK_TEXT(firabiLLVMGetABI(target), "lp64d");
  firabiTargetDestroy(target);

  target = firabiTargetCreate("i686", NULL, NULL, NULL);
  FirabiTypeContext *types = firabiTypeContextCreate(target, NULL);
  const FirabiType *word = firabiTypeGetIndex(types);
  FirabiSignature signature = SIGNATURE(NULL, RECORD(types, word, word), word);
  const unsigned numbers[] = {
      LLVMCCallConv, LLVMX86StdcallCallConv, LLVMX86FastcallCallConv,
      LLVMX86VectorCallCallConv, LLVMX86RegCallCallConv};
  for (unsigned i = 0; i < COUNT_OF(numbers); ++i) {
    signature.convention = (FirabiConvention)i;
    signature.flags = i ? 0 : FIRABI_SIGNATURE_VARIADIC;
    signature.numNamed = 1;
    FirabiPlan *plan = firabiPlanCreate(target, &signature, NULL, 0, NULL);
    CHECK(firabiPlanGetLLVMConvention(plan) == numbers[i]);
    CHECK(firabiPlanIsVariadic(plan) == !i);
    CHECK(firabiPlanGetNumFixedParameters(plan) == (i ? 3 : 2));
    firabiPlanDestroy(plan);
  }
  firabiTypeContextDestroy(types);
  firabiTargetDestroy(target);
}

int main(void) {
  for (size_t i = 0; firabiGetKnownTriple(i); ++i)
    testRandomSignatures(firabiGetKnownTriple(i), i);
  testRefusals();
  testGetters();
  return finish();
}
