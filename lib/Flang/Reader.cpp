#include "Reader.h"
#include "Instance.h"

#include "flang/Frontend/FrontendActions.h"
#include "flang/Lower/AbstractConverter.h"
#include "flang/Lower/CallInterface.h"
#include "flang/Semantics/semantics.h"
#include "flang/Semantics/tools.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"

namespace semantics = Fortran::semantics;
using Fortran::lower::AbstractConverter;

static MlirStringRef nameOf(const semantics::Symbol *symbol) {
  return symbol ? MlirStringRef{symbol->name().begin(), symbol->name().size()}
                : MlirStringRef{"", 0};
}

namespace {
class Reader : public Fortran::frontend::CodeGenAction {
public:
  Reader(FlangProcedureVisitor visit, void *userData)
      : CodeGenAction(Fortran::frontend::BackendActionTy::Backend_EmitFIR),
        visit(visit), userData(userData) {}

  void visitScope(AbstractConverter &converter, const semantics::Scope &scope) {
    if (scope.IsModuleFile() || scope.IsIntrinsicModules())
      return;
    // In the order of the source, not of the alphabet.
    for (const semantics::Symbol &symbol : scope.GetSymbols()) {
      const auto *generic = symbol.detailsIf<semantics::GenericDetails>();
      if (const semantics::Symbol *own =
              generic ? generic->specific() : &symbol)
        visitSymbol(converter, *own);
    }
    for (const semantics::Scope &child : scope.children())
      visitScope(converter, child);
  }

  MlirModule release() {
    (void)mlirCtx.release(); // NOLINT(bugprone-unused-return-value)
    return wrap(mlirModule.release());
  }

private:
  void visitSymbol(AbstractConverter &converter,
                   const semantics::Symbol &symbol) {
    const auto *details = symbol.detailsIf<semantics::SubprogramDetails>();
    if (!details || details->isDummy() || details->stmtFunction() ||
        symbol.attrs().test(semantics::Attr::ABSTRACT) ||
        semantics::IsPointer(symbol))
      return;
    std::string mangled = converter.mangleName(symbol);
    if (details->isInterface())
      declare(converter, symbol, mangled);
    std::vector<MlirStringRef> dummies;
    for (const semantics::Symbol *dummy : details->dummyArgs())
      dummies.push_back(nameOf(dummy));
    FlangProcedure procedure = {wrap(llvm::StringRef(mangled)), nameOf(&symbol),
                                dummies.data(), dummies.size()};
    visit(&procedure, userData);
  }

  /// The declaration waits outside the module, so that calls are lowered just
  /// as if it had not been made.
  void declare(AbstractConverter &converter, const semantics::Symbol &symbol,
               llvm::StringRef mangled) {
    mlir::SymbolTable &symbols = *converter.getMLIRSymbolTable();
    if (symbols.lookup(mangled))
      return;
    mlir::func::FuncOp function = Fortran::lower::getOrDeclareFunction(
        Fortran::evaluate::ProcedureDesignator(symbol), converter);
    symbols.remove(function);
    function->remove();
    interfaces.push_back(function);
  }

  void executeAction() override {
    lowerHLFIRToFIR();
    mlir::SymbolTable symbols(*mlirModule);
    for (mlir::func::FuncOp function : interfaces)
      if (symbols.lookup(function.getName()))
        function.erase();
      else
        symbols.insert(function);
  }

  FlangProcedureVisitor visit;
  void *userData;
  std::vector<mlir::func::FuncOp> interfaces;
};

Reader *currentReader;
} // namespace

// flang's converter from symbols to FIR is private to its lowering. The linker
// sends here a call that the lowering always makes with it, once all
// definitions are declared.
void realHook(AbstractConverter &, semantics::SemanticsContext &,
              const semantics::Scope *) asm("__real_" FIRABI_CONVERTER_HOOK);
void wrappedHook(AbstractConverter &, semantics::SemanticsContext &,
                 const semantics::Scope *) asm("__wrap_" FIRABI_CONVERTER_HOOK);

void wrappedHook(AbstractConverter &converter,
                 semantics::SemanticsContext &context,
                 const semantics::Scope *scope) {
  realHook(converter, context, scope);
  if (currentReader && !scope)
    currentReader->visitScope(converter, context.globalScope());
}

MlirModule flangReadSource(FlangCommand job, FlangProcedureVisitor visit,
                           void *userData) {
  Fortran::frontend::CompilerInstance instance;
  Reader reader(visit, userData);
  currentReader = &reader;
  bool isRead =
      flangSetUpInstance(instance, job) && instance.executeAction(reader);
  currentReader = nullptr;
  return isRead ? reader.release() : MlirModule{};
}
