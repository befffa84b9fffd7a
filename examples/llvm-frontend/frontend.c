// A tiny front end. For any target, it prints the LLVM module for this C, whose
// record scale.c defines:
//
//   float tripled(struct sample sample) { return scale(sample, 3).real; }
//
// Usage: frontend --target=TRIPLE | llc -relocation-model=pic -filetype=obj -o
// tripled.o
#include <firabi/LLVM.h>
#include <llvm-c/Core.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static FirabiError error;

static void *made(const void *result) {
  if (!result) {
    fprintf(stderr, "frontend: %s\n", error.message);
    exit(1);
  }
  return (void *)result;
}

static const FirabiType *describeSample(FirabiTypeContext *types) {
  FirabiField number[] = {{.type = firabiTypeGetC(types, "float", &error)},
                          {.type = firabiTypeGetC(types, "int", &error)}};
  FirabiRecord either = {
      .fields = number, .numFields = 2, .flags = FIRABI_RECORD_UNION};
  FirabiField fields[] = {
      {.type = made(firabiTypeGetCRecord(types, &either, &error))},
      {.type = firabiTypeGetC(types, "unsigned", &error),
       .flags = FIRABI_FIELD_BITS,
       .width = 1}};
  return made(firabiTypeGetCRecord(
      types, &(FirabiRecord){.fields = fields, .numFields = 2}, &error));
}

static void defineTripled(LLVMModuleRef module, const FirabiPlan *tripled,
                          const FirabiPlan *scale) {
  LLVMContextRef context = LLVMGetModuleContext(module);
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  LLVMValueRef function =
      made(firabiLLVMAddFunction(module, tripled, "tripled", &error));
  LLVMPositionBuilderAtEnd(
      builder, LLVMAppendBasicBlockInContext(context, function, ""));

  FirabiOperand sample = {.isAddress = true};
  FirabiOperand scaled = {.isAddress = true};
  sample.ref =
      made(firabiLLVMBuildArgument(builder, tripled, 0, sample, &error));
  FirabiOperand arguments[] = {
      sample, {.ref = LLVMConstReal(LLVMDoubleTypeInContext(context), 3)}};
  LLVMValueRef callee =
      made(firabiLLVMAddFunction(module, scale, "scale", &error));
  made(firabiLLVMBuildCall(builder, scale, callee, arguments, &scaled, &error));
  // The float is at the start of the record, so that address is its own too.
  made(firabiLLVMBuildReturn(builder, tripled, scaled, &error));
  LLVMDisposeBuilder(builder);
}

int main(int argc, char **argv) {
  static const char option[] = "--target=";
  if (argc != 2 || strncmp(argv[1], option, sizeof option - 1) != 0) {
    fputs("usage: frontend --target=TRIPLE\n", stderr);
    return 2;
  }
  FirabiTarget *target =
      made(firabiTargetCreate(argv[1] + sizeof option - 1, NULL, NULL, &error));
  FirabiTypeContext *types = made(firabiTypeContextCreate(target, &error));
  const FirabiType *arguments[] = {describeSample(types),
                                   firabiTypeGetC(types, "double", &error)};
  FirabiSignature signature = {
      .result = arguments[0], .arguments = arguments, .numArguments = 2};
  FirabiPlan *scale =
      made(firabiPlanCreate(target, &signature, NULL, 0, &error));
  signature.result = firabiTypeGetC(types, "float", &error);
  signature.numArguments = 1;
  FirabiPlan *tripled =
      made(firabiPlanCreate(target, &signature, NULL, 0, &error));

  LLVMContextRef context = LLVMContextCreate();
  LLVMModuleRef module = LLVMModuleCreateWithNameInContext("tripled", context);
  firabiLLVMPrepareModule(module, target);
  defineTripled(module, tripled, scale);
  char *text = LLVMPrintModuleToString(module);
  fputs(text, stdout);

  LLVMDisposeMessage(text);
  LLVMContextDispose(context);
  firabiPlanDestroy(tripled);
  firabiPlanDestroy(scale);
  firabiTypeContextDestroy(types);
  firabiTargetDestroy(target);
  return 0;
}
