// Emits a function that passes its arguments on, for LLVM's verifier to judge.
#ifndef FIRABI_TEST_EMITTED_H
#define FIRABI_TEST_EMITTED_H

#include "Choices.h"
#include "firabi/LLVM.h"

#include <llvm-c/Analysis.h>
#include <llvm-c/Core.h>

typedef struct Scene {
  LLVMContextRef context;
  LLVMModuleRef module;
  LLVMBuilderRef builder;
} Scene;

static Scene openScene(const FirabiTarget *target) {
  Scene scene = {.context = LLVMContextCreate()};
  scene.module = LLVMModuleCreateWithNameInContext("test", scene.context);
  scene.builder = LLVMCreateBuilderInContext(scene.context);
  firabiLLVMPrepareModule(scene.module, target);
  return scene;
}

static void closeScene(Scene scene) {
  LLVMDisposeBuilder(scene.builder);
  LLVMContextDispose(scene.context);
}

static bool beginFunction(Scene scene, const FirabiPlan *plan,
                          FirabiError *error) {
  LLVMValueRef function = firabiLLVMAddFunction(scene.module, plan, "f", error);
  if (function)
    LLVMPositionBuilderAtEnd(scene.builder, LLVMAppendBasicBlockInContext(
                                                scene.context, function, ""));
  return function;
}

static inline FirabiOperand chooseForm(Choices *choices,
                                       const FirabiType *type) {
  return (FirabiOperand){.isAddress = choose(choices, 2) ||
                                      (type && firabiTypeGetSize(type) > 256)};
}

static inline bool emitForwarding(Scene scene, const FirabiTarget *target,
                                  const FirabiSignature *signature,
                                  const FirabiPlan *plan, Choices *choices,
                                  FirabiError *error) {
  if (!beginFunction(scene, plan, error))
    return false;
  LLVMValueRef list = firabiPlanIsVariadic(plan)
                          ? firabiLLVMBuildVaStart(scene.builder, error)
                          : NULL;
  FirabiOperand operands[MAX_ARGUMENTS];
  for (size_t i = 0; i < signature->numArguments; ++i) {
    operands[i] = chooseForm(choices, signature->arguments[i]);
    operands[i].ref =
        list && i >= signature->numNamed
            ? firabiLLVMBuildVaArg(scene.builder, target, list,
                                   signature->arguments[i], operands[i], error)
            : firabiLLVMBuildArgument(scene.builder, plan, i, operands[i],
                                      error);
    if (!operands[i].ref)
      return false;
  }
  FirabiOperand result = chooseForm(choices, signature->result);
  LLVMValueRef callee = firabiLLVMAddFunction(scene.module, plan, "g", error);
  return callee &&
         firabiLLVMBuildCall(scene.builder, plan, callee, operands, &result,
                             error) &&
         (!list || firabiLLVMBuildVaEnd(scene.builder, list, error)) &&
         firabiLLVMBuildReturn(scene.builder, plan, result, error);
}

/// Returns whether the emitter took the signature that the choices made.
static inline bool checkEmitted(const FirabiTarget *target, Choices *choices) {
  FirabiTypeContext *types = firabiTypeContextCreate(target, NULL);
  const FirabiType *arguments[MAX_ARGUMENTS];
  FirabiSignature signature = chooseSignature(choices, types, arguments);
  // LLVM has limits of its own on the size of a parameter.
  bool isModest =
      !signature.result || firabiTypeGetSize(signature.result) < 4096;
  for (size_t i = 0; i < signature.numArguments; ++i)
    isModest &= firabiTypeGetSize(arguments[i]) < 4096;
  FirabiPlan *plan =
      isModest ? firabiPlanCreate(target, &signature, NULL, 0, NULL) : NULL;
  Scene scene = openScene(target);
  FirabiError error = {0};
  bool isEmitted =
      plan && emitForwarding(scene, target, &signature, plan, choices, &error);
  CHECK(isEmitted
            ? !LLVMVerifyModule(scene.module, LLVMPrintMessageAction, NULL)
            : !plan || error.status);
  closeScene(scene);
  firabiPlanDestroy(plan);
  firabiTypeContextDestroy(types);
  return isEmitted;
}

#endif
