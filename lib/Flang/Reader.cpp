#include "Reader.h"
#include "Calls.h"
#include "Entities.h"
#include "Instance.h"
#include "Interfaces.h"
#include "Wrap.h"

#include "flang/Frontend/FrontendActions.h"
#include "flang/Lower/AbstractConverter.h"
#include "flang/Lower/CallInterface.h"
#include "flang/Semantics/semantics.h"
#include "flang/Semantics/tools.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"

namespace semantics = Fortran::semantics;
using Fortran::lower::AbstractConverter;

static bool isNamedProcedure(const semantics::Symbol &symbol) {
  if (IsDummy(symbol) || IsPointer(symbol) ||
      symbol.attrs().test(semantics::Attr::ABSTRACT))
    return false;
  if (const auto *details = symbol.detailsIf<semantics::SubprogramDetails>())
    return !details->stmtFunction();
  return symbol.attrs().test(semantics::Attr::BIND_C) &&
         symbol.has<semantics::ProcEntityDetails>();
}

static bool mayBeSeenFromC(const semantics::Symbol &symbol) {
  bool isBindC = symbol.attrs().test(semantics::Attr::BIND_C);
  if (symbol.has<semantics::ObjectEntityDetails>())
    return isBindC ||
           (IsNamedConstant(symbol) &&
            (symbol.owner().kind() == semantics::Scope::Kind::Module ||
             symbol.owner().kind() == semantics::Scope::Kind::MainProgram));
  if (symbol.has<semantics::DerivedTypeDetails>())
    return isBindC && symbol.scope();
  if (symbol.has<semantics::CommonBlockDetails>())
    return true;
  return isBindC ? isNamedProcedure(symbol)
                 : (symbol.has<semantics::SubprogramDetails>() ||
                    symbol.has<semantics::ProcEntityDetails>()) &&
                       symbol.HasExplicitInterface() &&
                       !symbol.attrs().test(semantics::Attr::ABSTRACT) &&
                       ClassifyProcedure(symbol) ==
                           semantics::ProcedureDefinitionClass::External;
}

namespace {
/// Ends where flang's -fsyntax-only does.
class DeclarationReader : public Fortran::frontend::PrescanAndSemaAction {
public:
  explicit DeclarationReader(FlangReading reading) : reading(reading) {}

  bool isDone = false;

private:
  void executeAction() override {
    semantics::SemanticsContext &context = getInstance().getSemanticsContext();
    EntityMaker maker(&context);
    auto visit = [&](const FlangEntity &entity) {
      reading.visit(&entity, reading.userData);
    };
    forEachSymbol(context.globalScope(), /*inModuleFiles=*/false,
                  [&](const semantics::Symbol &symbol) {
                    if (mayBeSeenFromC(symbol))
                      visit(maker.describe(&symbol));
                  });
    if (const auto &program = getInstance().getParsing().parseTree())
      forEachCall(*program, maker, visit);
    isDone = true;
  }

  FlangReading reading;
};

class Reader : public Fortran::frontend::CodeGenAction {
public:
  explicit Reader(FlangReading reading)
      : CodeGenAction(Fortran::frontend::BackendActionTy::Backend_EmitFIR),
        reading(reading) {}

  void visitScope(AbstractConverter &converter, const semantics::Scope &scope) {
    forEachSymbol(scope, /*inModuleFiles=*/false,
                  [&](const auto &symbol) { visitSymbol(converter, symbol); });
  }

  MlirModule release() {
    (void)mlirCtx.release(); // NOLINT(bugprone-unused-return-value)
    return wrap(mlirModule.release());
  }

private:
  void visitSymbol(AbstractConverter &converter,
                   const semantics::Symbol &symbol) {
    if (!isNamedProcedure(symbol))
      return;
    const std::string *label = symbol.GetBindName();
    std::string mangled = label ? *label : converter.mangleName(symbol);
    EntityMaker maker(nullptr);
    FlangEntity entity = maker.describe(&symbol);
    entity.symbol = wrap(llvm::StringRef(mangled));
    if (!(entity.flags & FLANG_DEFINED))
      declare(converter, symbol, mangled);
    reading.visit(&entity, reading.userData);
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
    describeSymbols(*mlirModule,
                    getInstance().getSemanticsContext().globalScope());
  }

  FlangReading reading;
  std::vector<mlir::func::FuncOp> interfaces;
};

Reader *currentReader;
} // namespace

// flang's converter from symbols to FIR is private to its lowering, which
// always makes this call with it, once all definitions are declared.
using DeclareMappers = void(AbstractConverter &, semantics::SemanticsContext &,
                            const semantics::Scope *);
DeclareMappers declareMappers FLANG_ORIGINAL(FLANG_DECLARE_MAPPERS);
DeclareMappers visitSymbols FLANG_HOOK(FLANG_DECLARE_MAPPERS);

void visitSymbols(AbstractConverter &converter,
                  semantics::SemanticsContext &context,
                  const semantics::Scope *scope) {
  declareMappers(converter, context, scope);
  if (!currentReader || scope)
    return;
  hooksAt(FLANG_STEP_SYMBOLS);
  currentReader->visitScope(converter, context.globalScope());
}

bool flangReadSource(FlangCommand job, FlangHooks *hooks,
                     FlangReading reading) {
  HookedInstance instance(job, hooks);
  if (!instance.hasValidOptions)
    return false;
  if (!reading.visit) {
    Fortran::frontend::PrintPreprocessedAction preprocess;
    bool isWritten = instance.executeAction(preprocess);
    instance.clearOutputFiles(/*eraseFiles=*/false);
    return isWritten;
  }
  if (!reading.module) {
    hooks->stepsDue = sourceSteps & ~FLANG_STEP_LOWERING;
    DeclarationReader reader(reading);
    return instance.executeAction(reader) && reader.isDone;
  }
  hooks->stepsDue = sourceSteps | FLANG_STEP_SYMBOLS;
  Reader reader(reading);
  currentReader = &reader;
  bool isRead = instance.executeAction(reader);
  currentReader = nullptr;
  if (isRead)
    *reading.module = reader.release();
  return isRead;
}
