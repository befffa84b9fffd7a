// The hooks in flang's lowering of a program to FIR.
#include "Equivalences.h"
#include "Interfaces.h"
#include "Position.h"
#include "Wrap.h"

#include "flang/Frontend/CompilerInstance.h"
#include "flang/Lower/Bridge.h"
#include "flang/Optimizer/Builder/FIRBuilder.h"
#include "mlir/CAPI/IR.h"

using Lower = void(Fortran::lower::LoweringBridge &,
                   const Fortran::parser::Program &,
                   Fortran::semantics::SemanticsContext &);
Lower lowerAsIs FLANG_ORIGINAL(FLANG_LOWER);
Lower lowerForTarget FLANG_HOOK(FLANG_LOWER);

/// flang prints some errors here, and then goes on as if it had not.
void lowerForTarget(Fortran::lower::LoweringBridge &bridge,
                    const Fortran::parser::Program &program,
                    Fortran::semantics::SemanticsContext &context) {
  hooksAt(FLANG_STEP_LOWERING);
  visitEquivalences(context.foldingContext(), context.globalScope());
  bool hasFailed = false;
  mlir::ScopedDiagnosticHandler watcher(
      &bridge.getMLIRContext(), [&](mlir::Diagnostic &diagnostic) {
        hasFailed |=
            diagnostic.getSeverity() == mlir::DiagnosticSeverity::Error;
        return mlir::failure();
      });
  bridge.getMLIRContext().disableMultithreading();
  lowerAsIs(bridge, program, context);
  size_t definitions = llvm::count_if(
      bridge.getModule().getOps<mlir::func::FuncOp>(),
      [](mlir::func::FuncOp function) { return !function.isDeclaration(); });
  bridge.getMLIRContext().enableMultithreading(definitions >=
                                               currentHooks->leastForThreads);
  describeSymbols(bridge.getModule(), context.globalScope());
  clang::DiagnosticsEngine &diagnostics = currentInstance->getDiagnostics();
  if (hasFailed)
    diagnostics.Report(diagnostics.getCustomDiagID(
        clang::DiagnosticsEngine::Error, "lowering to FIR failed"));
}

using GetTriple = std::string();
GetTriple realHostTriple FLANG_ORIGINAL(FLANG_HOST_TRIPLE);
GetTriple chosenHostTriple FLANG_HOOK(FLANG_HOST_TRIPLE);

std::string chosenHostTriple() {
  return currentHooks && currentHooks->hostTriple &&
                 (currentHooks->stepsTaken & FLANG_STEP_LOWERING)
             ? currentHooks->hostTriple
             : realHostTriple();
}

using Raise = mlir::Value(fir::FirOpBuilder &, mlir::Location, mlir::Type,
                          mlir::Value, mlir::Value);
Raise raiseAsIs FLANG_ORIGINAL(FLANG_RAISE);
Raise raiseForTarget FLANG_HOOK(FLANG_RAISE);

mlir::Value raiseForTarget(fir::FirOpBuilder &builder, mlir::Location location,
                           mlir::Type type, mlir::Value base,
                           mlir::Value exponent) {
  FlangPosition at = positionOf(builder, location);
  MlirValue changed = wrap(exponent);
  MlirValue power = {};
  if (currentHooks->raise)
    power = currentHooks->raise(at, wrap(type), wrap(base), &changed,
                                currentHooks->userData);
  return power.ptr ? unwrap(power)
                   : raiseAsIs(builder, location, type, base, unwrap(changed));
}
