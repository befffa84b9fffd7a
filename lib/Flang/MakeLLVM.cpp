// The hooks on the way from FIR to LLVM IR.
#include "Wrap.h"

#include "mlir/Conversion/LLVMCommon/LoweringOptions.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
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

static mlir::Type padded(mlir::Type type,
                         llvm::DenseMap<mlir::Type, mlir::Type> &known) {
  using mlir::LLVM::LLVMArrayType;
  if (type.isF80())
    return LLVMArrayType::get(type, 1);
  if (auto array = mlir::dyn_cast<LLVMArrayType>(type))
    return LLVMArrayType::get(padded(array.getElementType(), known),
                              array.getNumElements());
  auto record = mlir::dyn_cast<mlir::LLVM::LLVMStructType>(type);
  if (!record || known.contains(type))
    return record ? known[type] : type;
  llvm::SmallVector<mlir::Type> members;
  for (mlir::Type member : record.getBody())
    members.push_back(padded(member, known));
  return known[type] = mlir::LLVM::LLVMStructType::getLiteral(
             type.getContext(), members, record.isPacked());
}

static mlir::Type toMeasure(mlir::Type type) {
  llvm::DenseMap<mlir::Type, mlir::Type> known;
  return currentHooks && currentHooks->padsX87 && !type.isF80()
             ? padded(type, known)
             : type;
}

using Measure = llvm::TypeSize(const void *layout, mlir::Type);
Measure ownSize FLANG_ORIGINAL(FLANG_SIZE);
Measure paddedSize FLANG_HOOK(FLANG_SIZE);
Measure ownBits FLANG_ORIGINAL(FLANG_BITS);
Measure paddedBits FLANG_HOOK(FLANG_BITS);

llvm::TypeSize paddedSize(const void *layout, mlir::Type type) {
  return ownSize(layout, toMeasure(type));
}

llvm::TypeSize paddedBits(const void *layout, mlir::Type type) {
  return ownBits(layout, toMeasure(type));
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
