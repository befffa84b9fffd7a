// Shows each derived type's layout to FlangHooks.layOut, once flang has
// computed it and before anything else depends on it.
#include "Wrap.h"

#include "flang/Semantics/semantics.h"
#include "flang/Semantics/tools.h"

namespace semantics = Fortran::semantics;

/// Scope::SetAlignment only raises it. An explicit instantiation may name a
/// private member.
std::optional<size_t> &alignmentOf(semantics::Scope &scope);
template <auto member> struct Alignment {
  friend std::optional<size_t> &alignmentOf(semantics::Scope &scope) {
    return scope.*member;
  }
};
template struct Alignment<&semantics::Scope::alignment_>;

static FlangComponent describeComponent(const semantics::Symbol &symbol) {
  using Fortran::common::TypeCategory;
  FlangComponent component = {FLANG_RECORD, 0, nullptr, symbol.size(),
                              symbol.offset()};
  auto type = Fortran::evaluate::DynamicType::From(symbol);
  if (IsProcedurePointer(symbol)) {
    component.category = FLANG_PROCEDURE_POINTER;
  } else if (IsDescriptor(symbol)) {
    component.category = FLANG_DESCRIPTOR;
  } else if (const auto *derived =
                 Fortran::evaluate::GetDerivedTypeSpec(type)) {
    component.record = derived->IsVectorType() ? nullptr : derived->GetScope();
  } else if (type && type->category() != TypeCategory::Derived) {
    TypeCategory category = type->category();
    component.kind = type->kind();
    component.category = category == TypeCategory::Real        ? FLANG_REAL
                         : category == TypeCategory::Complex   ? FLANG_COMPLEX
                         : category == TypeCategory::Character ? FLANG_CHARACTER
                                                               : FLANG_INTEGER;
  }
  return component;
}

static void showLayout(semantics::SemanticsContext &context,
                       semantics::Scope &scope) {
  std::vector<semantics::Symbol *> symbols;
  std::vector<FlangComponent> components;
  for (const auto &reference : scope.GetSymbols())
    if (semantics::Symbol &symbol = *reference;
        symbol.has<semantics::ObjectEntityDetails>() ||
        symbol.has<semantics::ProcEntityDetails>()) {
      symbols.push_back(&symbol);
      components.push_back(describeComponent(symbol));
    }
  const semantics::Symbol *type = scope.GetSymbol();
  FlangRecord record = {&scope,
                        type && type->attrs().test(semantics::Attr::BIND_C),
                        type && (type->name() == "__builtin_c_ptr" ||
                                 type->name() == "__builtin_c_funptr" ||
                                 type->name() == "__builtin_c_devptr"),
                        components.data(),
                        components.size(),
                        scope.size(),
                        scope.alignment().value_or(1)};
  using Fortran::parser::literals::operator""_err_en_US;
  const char *error = currentHooks->layOut(&record, currentHooks->userData);
  if (error && type)
    context.Say(type->name(), "%s"_err_en_US, error);
  for (size_t i = 0; i < symbols.size(); ++i) {
    symbols[i]->set_offset(components[i].offset);
    symbols[i]->set_size(components[i].size);
  }
  scope.set_size(record.size);
  alignmentOf(scope) = record.alignment;
}

using ComputeOffsets = void(semantics::SemanticsContext &, semantics::Scope &);
ComputeOffsets computeOwnOffsets FLANG_ORIGINAL(FLANG_COMPUTE_OFFSETS);
ComputeOffsets computeTargetOffsets FLANG_HOOK(FLANG_COMPUTE_OFFSETS);

void computeTargetOffsets(semantics::SemanticsContext &context,
                          semantics::Scope &scope) {
  if (!hooksAt(FLANG_STEP_OFFSETS).layOut)
    return computeOwnOffsets(context, scope);
  if (scope.alignment() && scope.IsDerivedType())
    return;
  for (semantics::Scope &child : scope.children())
    computeTargetOffsets(context, child);
  computeOwnOffsets(context, scope);
  if (scope.alignment() && scope.IsDerivedType())
    showLayout(context, scope);
}
