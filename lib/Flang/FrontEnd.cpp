// Each file that includes flang's headers takes half a minute to compile, so
// this one also holds the definitions that take the place of flang's own.
#include "FrontEnd.h"
#include "Instance.h"

#include "flang/Frontend/TextDiagnosticBuffer.h"
#include "flang/FrontendTool/Utils.h"
#include "flang/Optimizer/CodeGen/Target.h"
#include "mlir/CAPI/IR.h"
#include "mlir/Interfaces/DataLayoutInterfaces.h"
#include "mlir/Pass/Pass.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"

using Fortran::frontend::CompilerInstance;

/// The front end finds its intrinsic modules beside the running executable.
/// The linker sends the question here, and the answer is flang's path.
std::string executablePath(const char *argv0,
                           void *) asm("__wrap_" FIRABI_EXECUTABLE_HOOK);
std::string executablePath(const char *argv0, void * /*address*/) {
  return argv0;
}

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

bool flangSetUpInstance(CompilerInstance &instance, FlangCommand job) {
  // How to print a complaint about an option depends on the options.
  Fortran::frontend::TextDiagnosticBuffer complaints;
  clang::DiagnosticOptions defaults;
  clang::DiagnosticsEngine early(clang::DiagnosticIDs::create(), defaults,
                                 &complaints, /*ShouldOwnClient=*/false);
  instance.createDiagnostics();
  bool isValid = Fortran::frontend::CompilerInvocation::createFromArgs(
      instance.getInvocation(), llvm::ArrayRef(job.words + 2, job.count - 2),
      early, job.words[0]);
  complaints.flushDiagnostics(instance.getDiagnostics());
  llvm::InitializeAllTargets();
  llvm::InitializeAllTargetMCs();
  llvm::InitializeAllAsmPrinters();
  return isValid;
}

/// LLVM prints the list as it makes a target machine with this feature.
static bool listProcessors(const llvm::Triple &triple) {
  std::string cause;
  const auto *target = llvm::TargetRegistry::lookupTarget(triple, cause);
  if (target)
    delete target->createTargetMachine(triple, "", "+cpuhelp", {}, {});
  llvm::errs() << cause;
  return target;
}

int flangRunFrontEnd(FlangCommand job, FlangRewrite rewrite, void *userData) {
  replacement = {rewrite, userData};
  CompilerInstance instance;
  bool isValid = flangSetUpInstance(instance, job);
  if (instance.getFrontendOpts().printSupportedCPUs)
    return !listProcessors(
        llvm::Triple(instance.getInvocation().getTargetOpts().triple));
  bool succeeded =
      isValid && Fortran::frontend::executeCompilerInvocation(&instance);
  instance.clearOutputFiles(/*eraseFiles=*/false);
  return !succeeded;
}
