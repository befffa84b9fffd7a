#include "TargetRewrite.h"

#include "flang/Optimizer/CodeGen/Target.h"
#include "mlir/CAPI/IR.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "mlir/Pass/Pass.h"

namespace {
/// flang's pipeline asks for its pass with no arguments.
struct {
  FlangRewrite run;
  void *userData;
} replacement;

struct TargetRewritePass
    : mlir::PassWrapper<TargetRewritePass,
                        mlir::OperationPass<mlir::ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(TargetRewritePass)
  llvm::StringRef getName() const override { return "TargetRewritePass"; }
  llvm::StringRef getArgument() const override { return "target-rewrite"; }
  void runOnOperation() override {
    if (!replacement.run(wrap(getOperation()), replacement.userData))
      signalPassFailure();
  }
};

/// All that flang's conversion to LLVM asks of a target: how two types lie in
/// memory. Only flang's own pass asks the rest.
struct MemoryTypes : fir::CodeGenSpecifics {
  using CodeGenSpecifics::CodeGenSpecifics;
  using Type = mlir::Type;
  using Location = mlir::Location;

  Type complexMemoryType(Type part) const override {
    return mlir::TupleType::get(&context, {part, part});
  }
  Type boxcharMemoryType(Type character) const override {
    unsigned bits = triple.getArchPointerBitWidth();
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

void flangSetTargetRewrite(FlangRewrite rewrite, void *userData) {
  replacement = {rewrite, userData};
}
