#include "Interfaces.h"
#include "Entities.h"
#include "Wrap.h"

#include "flang/Frontend/CompilerInstance.h"
#include "flang/Lower/CallInterface.h"
#include "flang/Lower/Mangler.h"
#include "flang/Optimizer/Dialect/FIROps.h"
#include "flang/Semantics/tools.h"
#include "mlir/CAPI/IR.h"

using Fortran::semantics::Symbol;

static void describeAs(mlir::Operation *op, const Symbol &symbol) {
  EntityMaker maker(nullptr);
  FlangEntity entity = maker.describe(&symbol);
  currentHooks->describe(wrap(op), &entity, currentHooks->userData);
}

/// Empty for a symbol that has no operation of its own.
static std::string symbolInFIR(const Symbol &symbol) {
  namespace semantics = Fortran::semantics;
  if (symbol.has<semantics::CommonBlockDetails>())
    return GetCommonBlockObjectName(
        symbol,
        currentInstance->getInvocation().getLoweringOpts().getUnderscoring());
  bool hasOperation =
      symbol.has<semantics::ObjectEntityDetails>()
          ? symbol.owner().IsModule()
          : (symbol.has<semantics::SubprogramDetails>() ||
             symbol.has<semantics::ProcEntityDetails>()) &&
                !IsDummy(symbol) && !IsPointer(symbol) &&
                !IsStmtFunction(symbol) &&
                !symbol.attrs().HasAny(
                    {semantics::Attr::ABSTRACT, semantics::Attr::INTRINSIC});
  return hasOperation ? Fortran::lower::mangle::mangleName(symbol) : "";
}

void describeSymbols(mlir::ModuleOp module,
                     const Fortran::semantics::Scope &global) {
  if (!currentHooks->describe)
    return;
  mlir::SymbolTable operations(module);
  forEachSymbol(global, /*inModuleFiles=*/true, [&](const Symbol &symbol) {
    std::string name = symbolInFIR(symbol);
    if (mlir::Operation *op = name.empty() ? nullptr : operations.lookup(name))
      describeAs(op, symbol);
  });
}

// flang asks for a call's flags, and then makes the call.
static const Symbol *nextCallee;

using Caller = Fortran::lower::CallerInterface;
using GetFlags = fir::FortranProcedureFlagsEnumAttr(
    const Fortran::lower::CallInterface<Caller> &, mlir::MLIRContext *);
GetFlags getOwnFlags FLANG_ORIGINAL(FLANG_CALL_FLAGS);
GetFlags noteCallee FLANG_HOOK(FLANG_CALL_FLAGS);

fir::FortranProcedureFlagsEnumAttr
noteCallee(const Fortran::lower::CallInterface<Caller> &caller,
           mlir::MLIRContext *context) {
  nextCallee = static_cast<const Caller &>(caller)
                   .getCallDescription()
                   .proc()
                   .GetSymbol();
  return getOwnFlags(caller, context);
}

using MakeCall = fir::CallOp(mlir::OpBuilder &, mlir::Location, mlir::TypeRange,
                             mlir::SymbolRefAttr, mlir::ValueRange,
                             mlir::ArrayAttr, mlir::ArrayAttr,
                             fir::FortranProcedureFlagsEnumAttr,
                             fir::FortranInlineEnumAttr, mlir::ArrayAttr,
                             mlir::arith::FastMathFlags);
MakeCall makeOwnCall FLANG_ORIGINAL(FLANG_MAKE_CALL);
MakeCall makeDescribedCall FLANG_HOOK(FLANG_MAKE_CALL);

fir::CallOp
makeDescribedCall(mlir::OpBuilder &builder, mlir::Location location,
                  mlir::TypeRange results, mlir::SymbolRefAttr callee,
                  mlir::ValueRange operands, mlir::ArrayAttr ofArguments,
                  mlir::ArrayAttr ofResults,
                  fir::FortranProcedureFlagsEnumAttr flags,
                  fir::FortranInlineEnumAttr inlining, mlir::ArrayAttr groups,
                  mlir::arith::FastMathFlags math) {
  fir::CallOp call =
      makeOwnCall(builder, location, results, callee, operands, ofArguments,
                  ofResults, flags, inlining, groups, math);
  const Symbol *symbol = std::exchange(nextCallee, nullptr);
  if (symbol && !callee && currentHooks->describe)
    describeAs(call, symbol->GetUltimate());
  return call;
}
