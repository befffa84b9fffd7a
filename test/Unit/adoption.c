// The emitter beside a front end's own machine, module, functions and types.
#include "Emitted.h"

#include <llvm-c/Target.h>

typedef struct Bench {
  FirabiTarget *target;
  FirabiTypeContext *types;
  Scene scene;
  FirabiPlan *plans[8];
  size_t numPlans;
} Bench;

static Bench openBench(FirabiTarget *target) {
  return (Bench){target, firabiTypeContextCreate(target, NULL),
                 .scene = openScene(target)};
}

static Bench benchFor(const char *triple) {
  return openBench(firabiTargetCreate(triple, NULL, NULL, NULL));
}

static void closeBench(Bench *bench) {
  closeScene(bench->scene);
  while (bench->numPlans)
    firabiPlanDestroy(bench->plans[--bench->numPlans]);
  firabiTypeContextDestroy(bench->types);
  firabiTargetDestroy(bench->target);
}

static const FirabiType *named(const Bench *bench, const char *name) {
  return firabiTypeGetC(bench->types, name, NULL);
}

static FirabiPlan *planFor(Bench *bench, FirabiSignature signature) {
  return bench->plans[bench->numPlans++] =
             firabiPlanCreate(bench->target, &signature, NULL, 0, NULL);
}

static bool isValid(const Bench *bench) {
  return !LLVMVerifyModule(bench->scene.module, LLVMPrintMessageAction, NULL);
}

/// Whether the machine's code for a division of two such values has `text`.
static bool divisionHas(const char *triple, const char *features,
                        const char *type, const char *text) {
  LLVMTargetRef backEnd = NULL;
  if (!CHECK(!LLVMGetTargetFromTriple(triple, &backEnd, NULL)))
    return false;
  LLVMTargetMachineRef machine = LLVMCreateTargetMachine(
      backEnd, triple, "", features, LLVMCodeGenLevelDefault, LLVMRelocDefault,
      LLVMCodeModelDefault);
  Bench bench = openBench(firabiLLVMCreateTarget(machine, NULL, NULL));
  LLVMBuilderRef builder = bench.scene.builder;
  const FirabiType *own = named(&bench, type);
  FirabiPlan *plan = planFor(&bench, SIGNATURE(own, own, own));
  CHECK(beginFunction(bench.scene, plan, NULL));
  FirabiOperand value = {0};
  LLVMValueRef a = firabiLLVMBuildArgument(builder, plan, 0, value, NULL);
  LLVMValueRef b = firabiLLVMBuildArgument(builder, plan, 1, value, NULL);
  value.ref = (firabiTypeGetKind(own) == FIRABI_TYPE_REAL
                   ? LLVMBuildFDiv
                   : LLVMBuildSDiv)(builder, a, b, "");
  CHECK(firabiLLVMBuildReturn(builder, plan, value, NULL));
  LLVMMemoryBufferRef code = NULL;
  CHECK(!LLVMTargetMachineEmitToMemoryBuffer(machine, bench.scene.module,
                                             LLVMAssemblyFile, NULL, &code));
  bool isFound = false;
  for (size_t i = 0; i + strlen(text) <= LLVMGetBufferSize(code); ++i)
    isFound |= !memcmp(LLVMGetBufferStart(code) + i, text, strlen(text));
  LLVMDisposeMemoryBuffer(code);
  closeBench(&bench);
  LLVMDisposeTargetMachine(machine);
  return isFound;
}

static void testMachineFeatures(void) {
  LLVMInitializeAllTargetInfos();
  LLVMInitializeAllTargets();
  LLVMInitializeAllTargetMCs();
  LLVMInitializeAllAsmPrinters();
  CHECK(divisionHas("riscv64-unknown-elf", "+m,+f,+d", "long", "\tdiv\t"));
  CHECK(divisionHas("riscv64-unknown-elf", "+f,+d", "long", "__divdi3"));
  CHECK(divisionHas("i686-unknown-linux-gnu", "+avx", "double", "vdivsd"));
  CHECK(divisionHas("i686-unknown-linux-gnu", "+avx", "_Float16", "vdivss"));
  CHECK(divisionHas("thumbv7em-none-unknown-eabihf", "", "double",
                    "__aeabi_ddiv"));
  CHECK(divisionHas("thumbv7em-none-unknown-eabihf", "", "float", "vdiv.f32"));
  CHECK(divisionHas("thumbv7em-none-unknown-eabihf", "+fp-armv8d16", "double",
                    "vdiv.f64"));
}

static void testRedeclarations(void) {
  Bench bench = benchFor("x86_64-linux-gnu");
  LLVMModuleRef module = bench.scene.module;
  const FirabiType *word = named(&bench, "long");
  FirabiPlan *alike[][2] = {
      {planFor(&bench, SIGNATURE(NULL, named(&bench, "signed char"))),
       planFor(&bench, SIGNATURE(NULL, named(&bench, "unsigned char")))},
      {planFor(&bench, SIGNATURE(NULL, firabiTypeGetPointer(bench.types))),
       planFor(&bench, SIGNATURE(NULL, RECORD(bench.types, word, word, word)))},
      {planFor(&bench, SIGNATURE(NULL, RECORD(bench.types, word, word, word))),
       planFor(&bench,
               SIGNATURE(NULL, RECORD(bench.types, word, word, word, word)))},
      {planFor(&bench, SIGNATURE(NULL, word)),
       planFor(&bench, (FirabiSignature){.arguments = &word,
                                         .numArguments = 1,
                                         .convention = FIRABI_CC_MS_ABI})}};
  for (size_t i = 0; i < 2 * COUNT_OF(alike); ++i) {
    LLVMValueRef first =
        firabiLLVMAddFunction(module, alike[i / 2][i % 2], "f", NULL);
    char *before = LLVMPrintModuleToString(module);
    CHECK_FAILS(
        firabiLLVMAddFunction(module, alike[i / 2][1 - i % 2], "f", &error),
        FIRABI_INVALID, "already has 'f'");
    char *after = LLVMPrintModuleToString(module);
    CHECK_TEXT(after, before);
    LLVMDisposeMessage(before);
    LLVMDisposeMessage(after);
    LLVMDeleteFunction(first);
  }
  closeBench(&bench);
}

/// Each triple's plan is refused in the module of every other.
static void testOtherModules(void) {
  for (size_t i = 0; firabiGetKnownTriple(i); ++i) {
    Bench own = benchFor(firabiGetKnownTriple(i));
    FirabiPlan *plan = planFor(&own, (FirabiSignature){0});
    for (size_t j = 0; firabiGetKnownTriple(j); ++j) {
      Bench other = benchFor(firabiGetKnownTriple(j));
      if (i == j)
        CHECK(firabiLLVMAddFunction(other.scene.module, plan, "f", NULL));
      else
        CHECK_FAILS(
            firabiLLVMAddFunction(other.scene.module, plan, "f", &error),
            FIRABI_INVALID, "the module is for");
      closeBench(&other);
    }
    closeBench(&own);
  }
  Bench hard = benchFor("riscv64");
  Bench soft = openBench(firabiTargetCreate("riscv64", "lp64", NULL, NULL));
  CHECK(beginFunction(hard.scene, planFor(&hard, (FirabiSignature){0}), NULL));
  CHECK_FAILS(firabiLLVMBuildCall(
                  hard.scene.builder, planFor(&soft, (FirabiSignature){0}),
                  LLVMGetFirstFunction(hard.scene.module), NULL, NULL, &error),
              FIRABI_INVALID, "for the ABI lp64d");
  closeBench(&hard);
  closeBench(&soft);
}

static void testUnpromoted(void) {
  const char *const narrow[] = {"float", "char", "short", "_Bool"};
  for (size_t i = 0; i < COUNT_OF(narrow); ++i) {
    Bench bench = benchFor("x86_64");
    FirabiSignature signature = SIGNATURE(NULL, named(&bench, narrow[i]));
    signature.flags = FIRABI_SIGNATURE_VARIADIC;
    FirabiPlan *plan = planFor(&bench, signature);
    CHECK(beginFunction(bench.scene, plan, NULL));
    LLVMValueRef f = LLVMGetFirstFunction(bench.scene.module);
    CHECK_FAILS(firabiLLVMBuildCall(bench.scene.builder, plan, f,
                                    &(FirabiOperand){f, true}, NULL, &error),
                FIRABI_INVALID, "argument 1: C promotes");
    closeBench(&bench);
  }
}

/// As a front end meets them that looks for an error only at the end.
static void testNulls(void) {
  Bench bench = benchFor("x86_64");
  CHECK(
      beginFunction(bench.scene, planFor(&bench, (FirabiSignature){0}), NULL));
  FirabiOperand none = {0};
  firabiLLVMPrepareModule(NULL, bench.target);
  firabiLLVMPrepareModule(bench.scene.module, NULL);
  CHECK(!*firabiLLVMGetFeatures(NULL) && !*firabiLLVMGetABI(NULL));
  CHECK(!firabiLLVMNeedsAddress(NULL) &&
        firabiLLVMGetMemberIndex(NULL, 0) == -1);
  CHECK(!firabiTypeGetPointer(NULL) && !firabiTypeGetIndex(NULL));
#define REFUSES(function, ...)                                                 \
  CHECK_FAILS(function(__VA_ARGS__, &error), FIRABI_INVALID, "")
  REFUSES(firabiTypeContextCreate, NULL);
  REFUSES(firabiTypeGetC, NULL, "int");
  REFUSES(firabiTypeGetInteger, NULL, 8, true);
  REFUSES(firabiTypeGetReal, NULL, 8);
  REFUSES(firabiTypeGetComplex, NULL, 8);
  REFUSES(firabiTypeGetLogical, NULL, 1);
  REFUSES(firabiTypeGetCharacter, NULL, 1);
  REFUSES(firabiTypeGetArray, NULL, NULL, 2);
  REFUSES(firabiTypeGetVector, NULL, NULL, 2);
  REFUSES(firabiTypeGetRecord, NULL, NULL, 0, false);
  REFUSES(firabiTypeGetCRecord, NULL, NULL);
  REFUSES(firabiLLVMCreateTarget, NULL, NULL);
  REFUSES(firabiLLVMGetType, bench.scene.context, NULL);
  REFUSES(firabiLLVMGetFunctionType, bench.scene.context, NULL);
  REFUSES(firabiLLVMAddFunction, bench.scene.module, NULL, "g");
  for (int i = 0; i < 2; ++i) {
    LLVMBuilderRef builder = i ? bench.scene.builder : NULL;
    REFUSES(firabiLLVMBuildCall, builder, NULL, NULL, NULL, NULL);
    REFUSES(firabiLLVMLowerArguments, builder, NULL, NULL, NULL, false, NULL);
    REFUSES(firabiLLVMRaiseResult, builder, *bench.plans, NULL, NULL);
    REFUSES(firabiLLVMBuildArgument, builder, NULL, 0, none);
    REFUSES(firabiLLVMBuildResultAddress, builder, NULL);
    REFUSES(firabiLLVMBuildReturn, builder, NULL, none);
    REFUSES(firabiLLVMBuildVaStart, builder);
    REFUSES(firabiLLVMBuildVaArg, builder, NULL, NULL, NULL, none);
    REFUSES(firabiLLVMBuildVaEnd, builder, NULL);
  }
  closeBench(&bench);
}

static void testOwnTypes(void) {
  Bench bench = benchFor("i686-linux-gnu");
  Scene scene = bench.scene;
  FirabiField fields[] = {
      {.type = named(&bench, "char")},
      {.type = named(&bench, "double"), .alignment = 8},
      {named(&bench, "int"), .flags = FIRABI_FIELD_BITS, .width = 3}};
  FirabiRecord record = {.fields = fields, .numFields = 3};
  const FirabiType *padded = firabiTypeGetCRecord(bench.types, &record, NULL);
  LLVMTypeRef spelled = firabiLLVMGetType(scene.context, padded, NULL);
  for (unsigned i = 0; i < 2; ++i)
    CHECK(LLVMOffsetOfElement(LLVMGetModuleDataLayout(scene.module), spelled,
                              (unsigned)firabiLLVMGetMemberIndex(padded, i)) ==
          UINT64_C(8) * i);
  CHECK(firabiLLVMGetMemberIndex(padded, 2) == -1 &&
        firabiLLVMGetMemberIndex(padded, 3) == -1);
  CHECK(!firabiLLVMNeedsAddress(padded));
  record.flags = FIRABI_RECORD_UNION;
  CHECK(firabiLLVMNeedsAddress(
      RECORD(bench.types, firabiTypeGetCRecord(bench.types, &record, NULL))));

  // Here a plain struct has its double at 4, not at 8.
  LLVMTypeRef own = LLVMStructCreateNamed(scene.context, "own");
  LLVMStructSetBody(own,
                    (LLVMTypeRef[]){LLVMInt8TypeInContext(scene.context),
                                    LLVMDoubleTypeInContext(scene.context)},
                    2, false);
  record = (FirabiRecord){.fields = fields, .numFields = 2};
  FirabiPlan *plan = planFor(
      &bench,
      SIGNATURE(NULL, RECORD(bench.types, fields[0].type, fields[1].type),
                firabiTypeGetCRecord(bench.types, &record, NULL)));
  CHECK(beginFunction(scene, plan, NULL));
  FirabiOperand form = {.ref = LLVMGetPoison(own)};
  CHECK(LLVMTypeOf(firabiLLVMBuildArgument(scene.builder, plan, 0, form,
                                           NULL)) == own);
  CHECK_FAILS(firabiLLVMBuildArgument(scene.builder, plan, 1, form, &error),
              FIRABI_INVALID, "argument 2: it has the type %own");
  LLVMBuildRetVoid(scene.builder);
  CHECK(isValid(&bench));
  closeBench(&bench);
}

static void testEquality(void) {
  Bench bench = benchFor("x86_64");
  const FirabiType *word = named(&bench, "int");
  const FirabiType *made[2][9];
  for (int i = 0; i < 2; ++i) {
    FirabiField fields[] = {{.type = word}, {.type = word}};
    FirabiRecord record = {.fields = fields, .numFields = 2};
    const FirabiType **next = made[i];
    *next++ = i ? RECORD(bench.types, word, word)
                : firabiTypeGetCRecord(bench.types, &record, NULL);
    *next++ = firabiTypeGetArray(bench.types, word, 2, NULL);
    *next++ = firabiTypeGetVector(bench.types, word, 2, NULL);
    *next++ = RECORD(bench.types, word, named(&bench, "unsigned"));
    const unsigned flags[] = {FIRABI_RECORD_UNION, FIRABI_RECORD_PACKED,
                              FIRABI_RECORD_NO_COPY};
    for (size_t j = 0; j < COUNT_OF(flags); ++j)
      *next++ = firabiTypeGetCRecord(
          bench.types, &(FirabiRecord){fields, 2, .flags = flags[j]}, NULL);
    for (unsigned width = 3; width <= 4; ++width) {
      fields[1] =
          (FirabiField){word, .flags = FIRABI_FIELD_BITS, .width = width};
      *next++ = firabiTypeGetCRecord(bench.types, &record, NULL);
    }
  }
  for (size_t i = 0; i < COUNT_OF(*made); ++i)
    for (size_t j = 0; j < COUNT_OF(*made); ++j) {
      FirabiSignature a = SIGNATURE(word, made[0][i]);
      FirabiSignature b = SIGNATURE(word, made[1][j]);
      b.numNamed = 5; // No flag calls for it.
      CHECK((made[0][i] == made[1][j]) == (i == j));
      CHECK(firabiSignatureIsEqual(&a, &b) == (i == j));
      CHECK((firabiSignatureGetHash(&a) == firabiSignatureGetHash(&b)) ==
            (i == j));
      b.convention = FIRABI_CC_MS_ABI;
      CHECK(!firabiSignatureIsEqual(&a, &b));
    }
  closeBench(&bench);
}

static void testWhatMustStay(void) {
  const char *const refusing[] = {"i686-pc-windows-msvc", "nvptx64",
                                  "powerpc64le"};
  for (size_t i = 0; i <= COUNT_OF(refusing); ++i) {
    Bench bench = benchFor(i < COUNT_OF(refusing) ? refusing[i] : "aarch64");
    FirabiRecord record = {&(FirabiField){.type = named(&bench, "double")}, 1,
                           .flags = FIRABI_RECORD_NO_COPY};
    const FirabiType *object = firabiTypeGetCRecord(bench.types, &record, NULL);
    FirabiSignature signature = SIGNATURE(object, object);
    if (i < COUNT_OF(refusing)) {
      CHECK_FAILS(firabiPlanCreate(bench.target, &signature, NULL, 0, &error),
                  FIRABI_UNSUPPORTED, "must not be copied");
    } else {
      FirabiPlan *plan = planFor(&bench, signature);
      CHECK(beginFunction(bench.scene, plan, NULL));
      FirabiOperand elsewhere = {LLVMGetFirstFunction(bench.scene.module),
                                 true};
      CHECK_FAILS(firabiLLVMBuildArgument(bench.scene.builder, plan, 0,
                                          (FirabiOperand){0}, &error),
                  FIRABI_INVALID, "must not be copied");
      CHECK_FAILS(firabiLLVMBuildArgument(bench.scene.builder, plan, 0,
                                          elsewhere, &error),
                  FIRABI_INVALID, "must not be copied");
      CHECK_FAILS(
          firabiLLVMBuildReturn(bench.scene.builder, plan, elsewhere, &error),
          FIRABI_INVALID, "must not be copied");
    }
    closeBench(&bench);
  }
}

static void testX87UnderWindows(void) {
  Bench bench = benchFor("x86_64-w64-windows-gnu");
  FirabiSignature signature = {named(&bench, "long double"),
                               .convention = FIRABI_CC_SYSV_ABI};
  CHECK_FAILS(firabiPlanCreate(bench.target, &signature, NULL, 0, &error),
              FIRABI_UNSUPPORTED, "80-bit");
  closeBench(&bench);
}

int main(void) {
  testX87UnderWindows();
  testMachineFeatures();
  testRedeclarations();
  testOtherModules();
  testUnpromoted();
  testNulls();
  testOwnTypes();
  testEquality();
  testWhatMustStay();
  return finish();
}
