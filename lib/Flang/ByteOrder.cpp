#include "ByteOrder.h"
#include "Wrap.h"

#include "flang/Evaluate/fold.h"
#include "flang/Evaluate/initial-image.h"
#include "flang/Evaluate/shape.h"
#include "flang/Evaluate/tools.h"
#include "flang/Semantics/tools.h"

using Fortran::common::TypeCategory;

void visitScalars(const evaluate::DynamicType &type, size_t offset, size_t size,
                  VisitScalar visit) {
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

Bytes bytesOf(evaluate::FoldingContext &context, const SomeExpr &value) {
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

void assignBytes(evaluate::FoldingContext &context, Folded &value,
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

// flang's folder of TRANSFER cannot be intercepted for a derived type. But it
// asks whether its source is constant, and is then alone in reading an image
// with padding.
static const SomeExpr *latestSource;

using IsConstant = bool(const SomeExpr &);
IsConstant isConstant FLANG_ORIGINAL(FLANG_IS_CONSTANT);
IsConstant noteSource FLANG_HOOK(FLANG_IS_CONSTANT);

bool noteSource(const SomeExpr &source) {
  bool answer = isConstant(source);
  latestSource = &source;
  return answer;
}

static bool holdsX87(const std::optional<evaluate::DynamicType> &type) {
  const auto *derived = evaluate::GetDerivedTypeSpec(type);
  if (!derived || !derived->GetScope())
    return type && type->category() != TypeCategory::Derived &&
           type->kind() == 10;
  return llvm::any_of(*derived->GetScope(), [](const auto &entry) {
    return entry.second->template has<semantics::ObjectEntityDetails>() &&
           !IsAllocatableOrPointer(*entry.second) &&
           holdsX87(evaluate::DynamicType::From(*entry.second));
  });
}

using ReadImage = Folded(const evaluate::InitialImage &,
                         evaluate::FoldingContext &,
                         const evaluate::DynamicType &, std::optional<int64_t>,
                         const evaluate::ConstantSubscripts &, bool, int64_t);
ReadImage readOnHost FLANG_ORIGINAL(FLANG_READ_IMAGE);
ReadImage readOnTarget FLANG_HOOK(FLANG_READ_IMAGE);

Folded readOnTarget(const evaluate::InitialImage &image,
                    evaluate::FoldingContext &context,
                    const evaluate::DynamicType &mold,
                    std::optional<int64_t> length,
                    const evaluate::ConstantSubscripts &extents, bool pads,
                    int64_t offset) {
  const SomeExpr *source = std::exchange(latestSource, nullptr);
  if (currentHooks->hasShortX87 &&
      (holdsX87(mold) || (pads && source && holdsX87(source->GetType())))) {
    using Fortran::parser::literals::operator""_err_en_US;
    // A TRANSFER that is not folded happens at run time.
    if (!pads)
      context.messages().Say(
          "DATA cannot give a value to a REAL(10) or a COMPLEX(10) on "
          "this target; give it in the declaration"_err_en_US);
    return std::nullopt;
  }
  Folded result =
      readOnHost(image, context, mold, length, extents, pads, offset);
  auto type = pads && source && currentHooks->reorder ? source->GetType()
                                                      : std::nullopt;
  if (!type || *type == mold)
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
