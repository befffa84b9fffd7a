#include "ByteOrder.h"
#include "Hooks.h"

#include "flang/Evaluate/fold.h"
#include "flang/Evaluate/tools.h"
#include "flang/Optimizer/Support/FatalError.h"
#include "flang/Semantics/tools.h"

namespace evaluate = Fortran::evaluate;
using Byte = evaluate::Type<Fortran::common::TypeCategory::Integer, 1>;
using Bytes = std::vector<evaluate::Scalar<Byte>>;

/// How many bytes are reversed together; 0 for a derived type.
static size_t unitOf(const std::optional<evaluate::DynamicType> &type) {
  if (!type || type->category() == Fortran::common::TypeCategory::Derived)
    return 0;
  return type->kind() == 3 ? 2 : type->kind();
}

static bool isCPointer(const std::optional<evaluate::DynamicType> &type) {
  return Fortran::semantics::IsIsoCType(evaluate::GetDerivedTypeSpec(type));
}

static void reverseUnits(Bytes &bytes, size_t unit) {
  bytes.resize(llvm::alignTo(bytes.size(), unit));
  for (size_t start = 0; start < bytes.size(); start += unit)
    std::reverse(bytes.data() + start, bytes.data() + start + unit);
}

static evaluate::ActualArgument argumentOf(Bytes bytes) {
  evaluate::ConstantSubscripts shape = {static_cast<int64_t>(bytes.size())};
  return evaluate::ActualArgument(evaluate::AsGenericExpr(
      evaluate::Constant<Byte>(std::move(bytes), std::move(shape))));
}

using Folded = std::optional<evaluate::Expr<evaluate::SomeType>>;
using FoldTransfer = Folded(evaluate::FoldingContext &,
                            const evaluate::ActualArguments &);
FoldTransfer transferOnHost FLANG_ORIGINAL(FLANG_FOLD_TRANSFER);
FoldTransfer transferOnTarget FLANG_HOOK(FLANG_FOLD_TRANSFER);

/// What is not folded happens at run time, or is refused as no constant.
Folded transferOnTarget(evaluate::FoldingContext &context,
                        const evaluate::ActualArguments &arguments) {
  const auto &source = arguments[0];
  const auto &mold = arguments[1];
  if (!context.targetCharacteristics().isBigEndian() || !source || !mold ||
      source->GetType() == mold->GetType() || isCPointer(source->GetType()) ||
      isCPointer(mold->GetType()))
    return transferOnHost(context, arguments);
  size_t from = unitOf(source->GetType());
  size_t to = unitOf(mold->GetType());
  Folded image = from && to
                     ? transferOnHost(context, {source, argumentOf(Bytes(1))})
                     : std::nullopt;
  const auto *constant =
      image ? evaluate::UnwrapConstantValue<Byte>(*image) : nullptr;
  if (!constant)
    return std::nullopt;
  Bytes bytes = constant->values();
  reverseUnits(bytes, from);
  reverseUnits(bytes, to);
  evaluate::ActualArguments reordered = arguments;
  reordered[0] = argumentOf(std::move(bytes));
  return transferOnHost(context, reordered);
}

void refuseMixedEquivalences(Fortran::lower::AbstractConverter &converter,
                             const Fortran::semantics::Scope &scope) {
  if (!converter.getFoldingContext().targetCharacteristics().isBigEndian())
    return;
  for (const Fortran::semantics::EquivalenceSet &set :
       scope.equivalenceSets()) {
    auto unitAt = [](const auto &object) {
      return unitOf(evaluate::DynamicType::From(object.symbol));
    };
    bool isMixed = llvm::any_of(set, [&](const auto &object) {
      return !unitAt(object) || unitAt(object) != unitAt(set.front());
    });
    for (const auto &object : set)
      if (isMixed && Fortran::semantics::IsInitialized(object.symbol))
        fir::emitFatalError(
            converter.genLocation(object.source),
            "on a big-endian target, flang cannot initialise an EQUIVALENCE of "
            "types of different sizes; assign the value instead",
            /*genCrashDiag=*/false);
  }
  for (const Fortran::semantics::Scope &child : scope.children())
    if (!child.IsModuleFile())
      refuseMixedEquivalences(converter, child);
}
