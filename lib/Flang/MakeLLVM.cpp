// The hooks on the way from FIR to LLVM IR.
#include "Wrap.h"

#include "mlir/Conversion/LLVMCommon/LoweringOptions.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"

using MakeConverter = void(void *converter, mlir::MLIRContext *,
                           const mlir::LowerToLLVMOptions &,
                           const void *layout);
MakeConverter makeOwnConverter FLANG_ORIGINAL(FLANG_MAKE_CONVERTER);
MakeConverter makeTargetConverter FLANG_HOOK(FLANG_MAKE_CONVERTER);

void makeTargetConverter(void *converter, mlir::MLIRContext *context,
                         const mlir::LowerToLLVMOptions &given,
                         const void *layout) {
  mlir::LowerToLLVMOptions options = given;
  if (currentHooks && hooksAt(FLANG_STEP_CONVERSION).bitsOfIndex)
    options.overrideIndexBitwidth(currentHooks->bitsOfIndex);
  makeOwnConverter(converter, context, options, layout);
}

using Translate = std::unique_ptr<llvm::Module>(mlir::Operation *,
                                                llvm::LLVMContext &,
                                                llvm::StringRef, bool);
Translate translateAsIs FLANG_ORIGINAL(FLANG_TRANSLATE);
Translate translateAndFinish FLANG_HOOK(FLANG_TRANSLATE);

std::unique_ptr<llvm::Module> translateAndFinish(mlir::Operation *op,
                                                 llvm::LLVMContext &context,
                                                 llvm::StringRef name,
                                                 bool skipsVerifier) {
  // It may be valid only once it is finished.
  auto module = translateAsIs(op, context, name, /*skipsVerifier=*/true);
  if (module && hooksAt(FLANG_STEP_TRANSLATION).finish)
    currentHooks->finish(llvm::wrap(module.get()), currentHooks->userData);
  if (module && !skipsVerifier && llvm::verifyModule(*module, &llvm::errs()))
    return nullptr;
  return module;
}
