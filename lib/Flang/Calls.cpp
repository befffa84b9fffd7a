#include "Calls.h"

#include "flang/Parser/parse-tree-visitor.h"
#include "flang/Semantics/tools.h"
#include "llvm/ADT/DenseMap.h"

namespace {
using Fortran::evaluate::ActualArgument;
using Fortran::evaluate::ProcedureRef;
using Fortran::parser::CharBlock;
using Fortran::semantics::SomeExpr;
using Fortran::semantics::Symbol;

class CallFinder {
public:
  CallFinder(EntityMaker &maker,
             llvm::function_ref<void(const FlangEntity &)> visit)
      : maker(maker), visit(visit) {}

  // NOLINTBEGIN(readability-identifier-naming): flang's walk calls these.
  template <typename Node> bool Pre(const Node & /*node*/) { return true; }
  template <typename Node> void Post(const Node & /*node*/) {}

  void Post(const Fortran::parser::CallStmt &call) {
    if (const ProcedureRef *typed = call.typedCall.get())
      visitCall(*typed, call.source, /*hasResult=*/false);
  }

  void Post(const Fortran::parser::Expr &node) {
    using Call =
        Fortran::common::Indirection<Fortran::parser::FunctionReference>;
    const SomeExpr *typed = std::holds_alternative<Call>(node.u)
                                ? Fortran::semantics::GetExpr(nullptr, node)
                                : nullptr;
    if (const ProcedureRef *call = typed ? UnwrapProcedureRef(*typed) : nullptr)
      visitCall(*call, node.source, /*hasResult=*/true);
  }

  void Post(const Fortran::parser::AssignmentStmt &statement) {
    const auto *typed = Fortran::semantics::GetAssignment(statement);
    const Symbol *variable =
        typed ? UnwrapWholeSymbolDataRef(typed->lhs) : nullptr;
    if (const Symbol *located = variable ? locatedBy(&typed->rhs) : nullptr)
      held[variable] = located;
    else
      held.erase(variable);
  }

  void Post(const Fortran::parser::ExecutionPart & /*part*/) { held.clear(); }
  // NOLINTEND(readability-identifier-naming)

private:
  static const Symbol *procedureIn(const SomeExpr *actual) {
    const auto *named =
        actual ? std::get_if<Fortran::evaluate::ProcedureDesignator>(&actual->u)
               : nullptr;
    const Symbol *symbol = named ? named->GetSymbol() : nullptr;
    return symbol ? &symbol->GetUltimate() : nullptr;
  }

  /// The procedure whose C_FUNLOC `actual` is, or was last assigned.
  const Symbol *locatedBy(const SomeExpr *actual) const {
    if (!actual)
      return nullptr;
    const ProcedureRef *call = UnwrapProcedureRef(*actual);
    if (!call)
      return held.empty() ? nullptr
                          : held.lookup(UnwrapWholeSymbolDataRef(*actual));
    const Symbol *symbol = call->proc().GetSymbol();
    std::string name = symbol ? symbol->GetUltimate().name().ToString()
                              : call->proc().GetName();
    if (!llvm::StringRef(name).ends_with("c_funloc") ||
        call->arguments().empty())
      return nullptr;
    const std::optional<ActualArgument> &procedure = call->arguments().front();
    return procedure ? procedureIn(procedure->UnwrapExpr()) : nullptr;
  }

  FlangEntity describeActual(const ActualArgument &actual) {
    FlangEntity entity = {};
    const SomeExpr *value = actual.UnwrapExpr();
    if (actual.isAlternateReturn())
      return entity;
    if (const Symbol *procedure = procedureIn(value))
      entity = maker.describe(procedure, 1);
    else if (value && IsProcedureDesignator(*value))
      entity.flags = FLANG_PROCEDURE;
    else
      maker.setType(entity, actual.GetType());
    if (actual.Rank() || (value && IsArrayElement(*value)))
      entity.flags |= FLANG_ARRAY;
    entity.flags &= ~(FLANG_POINTER | FLANG_OPTIONAL);
    entity.flags |= (actual.isPercentVal() ? FLANG_VALUE : 0) |
                    (actual.isPercentRef() ? FLANG_PERCENT_REF : 0);
    CharBlock text = actual.sourceLocation().value_or(CharBlock("?", 1));
    entity.name = {text.begin(), text.size()};
    maker.setPlace(entity, text);
    return entity;
  }

  void visitCall(const ProcedureRef &call, CharBlock place, bool hasResult) {
    const Symbol *callee = call.proc().GetSymbol();
    const auto &actuals = call.arguments();
    if (!callee)
      return;
    callee = &callee->GetUltimate();
    bool isImplicit = !callee->HasExplicitInterface();
    if (isImplicit ? ClassifyProcedure(*callee) !=
                         Fortran::semantics::ProcedureDefinitionClass::External
                   : llvm::none_of(actuals, [&](const auto &actual) {
                       return actual && locatedBy(actual->UnwrapExpr());
                     }))
      return;
    FlangEntity entity = maker.describe(callee);
    std::vector<FlangEntity> list(entity.dummies,
                                  entity.dummies + entity.numDummies);
    for (size_t i = 0; i < actuals.size(); ++i) {
      const std::optional<ActualArgument> &actual = actuals[i];
      if (!actual)
        continue;
      if (isImplicit)
        list.push_back(describeActual(*actual));
      const Symbol *located = locatedBy(actual->UnwrapExpr());
      if (!located || i >= list.size() || !(list[i].flags & FLANG_VALUE))
        continue;
      list[i] = maker.describe(located, 1);
      list[i].flags = (list[i].flags & ~FLANG_POINTER) | FLANG_FUNLOC;
      maker.setPlace(list[i], actual->sourceLocation().value_or(place));
    }
    if (isImplicit && hasResult) {
      FlangEntity result = {};
      maker.setType(result, call.proc().GetType());
      entity.result = maker.keep({result});
    }
    entity.flags |= FLANG_CALL;
    entity.numDummies = list.size();
    entity.dummies = list.data();
    maker.setPlace(entity, place);
    visit(entity);
  }

  EntityMaker &maker;
  llvm::function_ref<void(const FlangEntity &)> visit;
  llvm::DenseMap<const Symbol *, const Symbol *> held;
};
} // namespace

void forEachCall(const Fortran::parser::Program &program, EntityMaker &maker,
                 llvm::function_ref<void(const FlangEntity &)> visit) {
  CallFinder finder(maker, visit);
  Fortran::parser::Walk(program, finder);
}
