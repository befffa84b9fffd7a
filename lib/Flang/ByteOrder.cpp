#include "ByteOrder.h"
#include "Wrap.h"

#include "flang/Evaluate/fold.h"
#include "flang/Evaluate/initial-image.h"
#include "flang/Evaluate/shape.h"
#include "flang/Evaluate/tools.h"
#include "flang/Semantics/tools.h"

namespace evaluate = Fortran::evaluate;
namespace semantics = Fortran::semantics;
using Fortran::common::TypeCategory;
using SomeExpr = evaluate::Expr<evaluate::SomeType>;
using Folded = std::optional<SomeExpr>;
using Bytes = std::string;
using VisitScalar = llvm::function_ref<void(size_t offset, size_t size)>;

/// Visits the scalars in `size` bytes that hold elements of `type`.
static void visitScalars(const evaluate::DynamicType &type, size_t offset,
                         size_t size, VisitScalar visit) {
  const auto *derived = evaluate::GetDerivedTypeSpec(type);
  const semantics::Scope *scope = derived ? derived->GetScope() : nullptr;
  size_t stride = scope     ? scope->size()
                  : derived ? 0
                            : Fortran::common::TypeSizeInBytes(
                                  type.category() == TypeCategory::Complex
                                      ? TypeCategory::Real
                                      : type.category(),
                                  type.kind());
  for (size_t at = offset; stride && at + stride <= offset + size; at += stride)
    if (!scope)
      visit(at, stride);
    else
      for (const auto &[name, component] : *scope)
        if (auto own = evaluate::DynamicType::From(*component);
            own && component->has<semantics::ObjectEntityDetails>() &&
            !IsAllocatableOrPointer(*component))
          visitScalars(*own, at + component->offset(), component->size(),
                       visit);
}

static void reorder(Bytes &bytes, const evaluate::DynamicType &type) {
  visitScalars(type, 0, bytes.size(), [&](size_t offset, size_t size) {
    currentHooks->reorder(&bytes[offset], size);
  });
}

/// As the host would store a constant.
static Bytes bytesOf(evaluate::FoldingContext &context, const SomeExpr &value) {
  auto measured =
      evaluate::characteristics::TypeAndShape::Characterize(value, context);
  int64_t size =
      measured ? ToInt64(measured->MeasureSizeInBytes(context)).value_or(0) : 0;
  evaluate::InitialImage image(size);
  image.Add(0, size, value, context);
  return evaluate::GetScalarConstantValue<evaluate::Ascii>(
             image.AsConstant(context, {TypeCategory::Character, 1}, size, {}))
      .value_or("");
}

/// Gives the constant `value` the target's bytes `bytes`, or zeros past them.
static void assignBytes(evaluate::FoldingContext &context, Folded &value,
                        Bytes bytes) {
  auto type = value ? value->GetType() : std::nullopt;
  auto extents = evaluate::GetConstantExtents(context, value);
  if (!type || !extents)
    return;
  bytes.resize(bytesOf(context, *value).size());
  reorder(bytes, *type);
  evaluate::InitialImage image(bytes.size());
  image.Add(0, bytes.size(), evaluate::Constant<evaluate::Ascii>(bytes),
            context);
  const auto *text =
      evaluate::UnwrapExpr<evaluate::Expr<evaluate::SomeCharacter>>(*value);
  value = image.AsConstant(
      context, *type, text ? ToInt64(Fold(context, text->LEN())) : std::nullopt,
      *extents);
}

using FoldTransfer = Folded(evaluate::FoldingContext &,
                            const evaluate::ActualArguments &);
FoldTransfer transferOnHost FLANG_ORIGINAL(FLANG_FOLD_TRANSFER);
FoldTransfer transferOnTarget FLANG_HOOK(FLANG_FOLD_TRANSFER);

Folded transferOnTarget(evaluate::FoldingContext &context,
                        const evaluate::ActualArguments &arguments) {
  Folded result = transferOnHost(context, arguments);
  const auto *source = evaluate::UnwrapExpr<SomeExpr>(arguments[0]);
  // A BOZ literal has no type, and gives its value.
  auto type = source ? source->GetType() : std::nullopt;
  if (!currentHooks->reorder || !result || !type || type == result->GetType())
    return result;
  Bytes bytes = bytesOf(context, *source);
  reorder(bytes, *type);
  assignBytes(context, result, bytes);
  return result;
}

using ConvertText = Folded(evaluate::FoldingContext &, const SomeExpr &,
                           const evaluate::DynamicType &);
ConvertText convertTextOnHost FLANG_ORIGINAL(FLANG_CONVERT_HOLLERITH);
ConvertText convertTextOnTarget FLANG_HOOK(FLANG_CONVERT_HOLLERITH);

Folded convertTextOnTarget(evaluate::FoldingContext &context,
                           const SomeExpr &text,
                           const evaluate::DynamicType &type) {
  Folded result = convertTextOnHost(context, text, type);
  if (currentHooks->reorder && result) {
    result = Fold(context, std::move(result));
    assignBytes(context, result, result ? bytesOf(context, *result) : "");
  }
  return result;
}

static Folded *initializerOf(const semantics::Symbol &symbol) {
  auto *details = const_cast<semantics::Symbol &>(symbol)
                      .detailsIf<semantics::ObjectEntityDetails>();
  return details && details->init() ? &details->init() : nullptr;
}

/// flang has merged the initial values of `members` into that of `whole`. Each
/// member's own value says which of its scalars it gave: those that are not
/// zero. A member with no value may have its type's defaults.
static void reorderEquivalence(evaluate::FoldingContext &context,
                               const semantics::Symbol &whole,
                               const std::list<semantics::SymbolRef> &members) {
  Folded *value = initializerOf(whole);
  if (!value || !*value)
    return;
  const Bytes merged = bytesOf(context, **value);
  Bytes bytes = merged;
  for (bool isExplicit : {false, true})
    for (const semantics::Symbol &member : members) {
      auto type = evaluate::DynamicType::From(member);
      const auto *derived = evaluate::GetDerivedTypeSpec(type);
      Folded *own = &member == &whole ? nullptr : initializerOf(member);
      if (!type ||
          (isExplicit ? !own || !*own
                      : !derived || !derived->HasDefaultInitialization()))
        continue;
      Bytes given =
          isExplicit ? bytesOf(context, **own) : Bytes(member.size(), 1);
      size_t start = member.offset() - whole.offset();
      visitScalars(*type, 0, given.size(), [&](size_t offset, size_t size) {
        if (given.compare(offset, size, Bytes(size, 0)) == 0)
          return;
        bytes.replace(start + offset, size, merged, start + offset, size);
        currentHooks->reorder(&bytes[start + offset], size);
      });
    }
  assignBytes(context, *value, bytes);
}

void reorderEquivalences(evaluate::FoldingContext &context,
                         semantics::Scope &scope) {
  if (!scope.IsModuleFile() && !scope.equivalenceSets().empty())
    for (const auto &members : semantics::GetStorageAssociations(scope))
      for (const semantics::Symbol &member : members)
        if (member.test(semantics::Symbol::Flag::CompilerCreated))
          reorderEquivalence(context, member, members);
  for (semantics::Scope &child : scope.children())
    reorderEquivalences(context, child);
}
