// Takes the place of flang's TargetRewrite pass, and of its list of targets.
#include "Wrap.h"

#include "flang/Lower/Support/Verifier.h"
#include "flang/Optimizer/CodeGen/Target.h"
#include "flang/Tools/CrossToolHelpers.h"
#include "mlir/CAPI/IR.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"

namespace {
struct PreparePass
    : mlir::PassWrapper<PreparePass, mlir::OperationPass<mlir::ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(PreparePass)
  explicit PreparePass(FlangStep step) : step(step) {}
  llvm::StringRef getName() const override { return "PrepareTargetRewrite"; }
  void runOnOperation() override {
    const FlangHooks &hooks = hooksAt(step);
    if (!(step == FLANG_STEP_BEGIN ? hooks.begin : hooks.prepare)(
            wrap(getOperation()), hooks.userData))
      signalPassFailure();
    // It changes little, and this spares the module another verification.
    markAllAnalysesPreserved();
  }
  FlangStep step;
};

struct TargetRewritePass
    : mlir::PassWrapper<TargetRewritePass,
                        mlir::OperationPass<mlir::ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TargetRewritePass)
  llvm::StringRef getName() const override { return "TargetRewritePass"; }
  llvm::StringRef getArgument() const override { return "target-rewrite"; }
  void runOnOperation() override {
    if (!hooksAt(FLANG_STEP_REWRITE)
             .rewrite(wrap(getOperation()), currentHooks->userData))
      signalPassFailure();
  }
};

/// All that flang's conversion to LLVM asks of a target: how two types lie in
/// memory. Only flang's own pass asks the rest.
struct MemoryTypes : fir::CodeGenSpecifics {
  using CodeGenSpecifics::CodeGenSpecifics;
  using Type = mlir::Type;
  using Location = mlir::Location;
  mutable unsigned bits = 0;

  Type complexMemoryType(Type part) const override {
    return mlir::TupleType::get(&context, {part, part});
  }
  Type boxcharMemoryType(Type character) const override {
    if (!bits)
      bits = currentHooks->bitsOfLength(triple.str().c_str());
    return mlir::TupleType::get(&context,
                                {fir::ReferenceType::get(character),
                                 mlir::IntegerType::get(&context, bits)});
  }
  unsigned char getCIntTypeWidth() const override { return 32; }

#define UNASKED(method, ...)                                                   \
  Marshalling method(__VA_ARGS__) const override { return {}; }
  UNASKED(complexArgumentType, Location, Type)
  UNASKED(complexReturnType, Location, Type)
  UNASKED(structArgumentType, Location, fir::RecordType, const Marshalling &)
  UNASKED(structReturnType, Location, fir::RecordType)
  UNASKED(boxcharArgumentType, Type)
  UNASKED(integerArgumentType, Location, mlir::IntegerType)
  UNASKED(integerReturnType, Location, mlir::IntegerType)
};
} // namespace

// With these two defined, the linker takes neither flang's pass nor its list of
// targets from the archives.
namespace fir {
std::unique_ptr<mlir::Pass> createTargetRewritePass() {
  return std::make_unique<TargetRewritePass>();
}

std::unique_ptr<CodeGenSpecifics>
CodeGenSpecifics::get(mlir::MLIRContext *ctx, llvm::Triple &&trp,
                      KindMapping &&kindMap, llvm::StringRef targetCPU,
                      mlir::LLVM::TargetFeaturesAttr targetFeatures,
                      const mlir::DataLayout &dl, llvm::StringRef tuneCPU) {
  return std::make_unique<MemoryTypes>(ctx, std::move(trp), std::move(kindMap),
                                       targetCPU, targetFeatures, dl, tuneCPU);
}
} // namespace fir

using MakePipeline = void(mlir::PassManager &, MLIRToLLVMPassPipelineConfig &,
                          llvm::StringRef);
MakePipeline makeOwnPipeline FLANG_ORIGINAL(FLANG_MAKE_PIPELINE);
MakePipeline makePreparedPipeline FLANG_HOOK(FLANG_MAKE_PIPELINE);

void makePreparedPipeline(mlir::PassManager &manager,
                          MLIRToLLVMPassPipelineConfig &config,
                          llvm::StringRef file) {
  auto adding = [](FlangStep step) {
    return [step](mlir::PassManager &passes, llvm::OptimizationLevel) {
      passes.addPass(std::make_unique<PreparePass>(step));
    };
  };
  config.registerFIROptEarlyEPCallbacks(adding(FLANG_STEP_BEGIN));
  config.registerFIROptLastEPCallbacks(adding(FLANG_STEP_PREPARE));
  manager.clear(); // It would verify what has just been verified.
  makeOwnPipeline(manager, config, file);
  manager.addPass(std::make_unique<Fortran::lower::VerifierPass>());
  manager.enableVerifier(currentHooks->verifiesEachPass);
}
