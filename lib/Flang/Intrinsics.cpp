// The hooks at which flang recognises an intrinsic function, and lowers one.
#include "Position.h"
#include "Wrap.h"

#include "flang/Evaluate/fold.h"
#include "flang/Evaluate/intrinsics.h"
#include "flang/Evaluate/tools.h"
#include "flang/Optimizer/Builder/IntrinsicCall.h"
#include "mlir/CAPI/IR.h"

namespace {
namespace evaluate = Fortran::evaluate;

template <typename Type>
void measureConstant(const evaluate::Expr<Type> &expression,
                     FlangArgument &facts) {
  const auto *constant = evaluate::UnwrapConstantValue<Type>(expression);
  facts.isConstant = constant;
  for (size_t i = 0; constant && i < constant->size(); ++i) {
    const auto &value = constant->values()[i];
    int exponent = 0;
    if constexpr (Type::category == Fortran::common::TypeCategory::Real) {
      facts.hasSubnormal |= value.IsSubnormal();
      if (value.IsFinite() && !value.IsZero())
        exponent = value.Exponent() - value.exponentBias + 1;
      auto twice = value.ABS().Add(value.ABS()).value;
      auto gap = twice.ToWholeNumber(Fortran::common::RoundingMode::Up)
                     .value.Subtract(twice)
                     .value;
      if (value.IsFinite() && !(value.ToWholeNumber().value == value))
        facts.closeness =
            std::max(facts.closeness,
                     twice.Exponent() -
                         (gap.IsZero() ? gap.exponentBias : gap.Exponent()));
    } else {
      exponent = value.bits - value.ABS().value.LEADZ();
    }
    facts.leastExponent = std::min(facts.leastExponent, exponent);
    facts.greatestExponent = std::max(facts.greatestExponent, exponent);
  }
}

template <typename Category>
void measureIf(const evaluate::Expr<evaluate::SomeType> &expression,
               FlangArgument &facts) {
  if (const auto *own = std::get_if<evaluate::Expr<Category>>(&expression.u))
    Fortran::common::visit(
        [&](const auto &each) {
          facts.kind = evaluate::ResultType<decltype(each)>::kind;
          measureConstant(each, facts);
        },
        own->u);
}

FlangArgument
describeArgument(evaluate::FoldingContext &context,
                 const std::optional<evaluate::ActualArgument> &argument) {
  FlangArgument facts = {};
  facts.defaultKind =
      context.defaults().GetDefaultKind(Fortran::common::TypeCategory::Logical);
  const auto *given = argument ? argument->UnwrapExpr() : nullptr;
  if (!given)
    return facts;
  auto quiet = context.messages().DiscardMessages();
  auto folded = evaluate::Fold(context, Fortran::common::Clone(*given));
  measureIf<evaluate::SomeInteger>(folded, facts);
  measureIf<evaluate::SomeReal>(folded, facts);
  measureIf<evaluate::SomeUnsigned>(folded, facts);
  if (auto record =
          evaluate::GetScalarConstantValue<evaluate::SomeDerived>(folded);
      record && record->values().size() == 1)
    facts.selector =
        ToInt64(record->values().begin()->second.value()).value_or(0);
  facts.isReal =
      std::holds_alternative<evaluate::Expr<evaluate::SomeReal>>(folded.u);
  facts.isUnsigned =
      std::holds_alternative<evaluate::Expr<evaluate::SomeUnsigned>>(folded.u);
  return facts;
}

struct Recognised {
  evaluate::FoldingContext &context;
  const evaluate::ActualArguments &arguments;
};

FlangArgument describeArgumentAt(const void *call, size_t index) {
  const auto &own = *static_cast<const Recognised *>(call);
  return index < own.arguments.size()
             ? describeArgument(own.context, own.arguments[index])
             : FlangArgument{};
}

bool isListed(const char *const *names, const std::string &name) {
  while (names && *names && name != *names)
    ++names;
  return names && *names;
}

struct Lowered {
  fir::FirOpBuilder &builder;
  mlir::Location location;
  llvm::ArrayRef<fir::ExtendedValue> arguments;
  Fortran::lower::AbstractConverter *converter;
};

MlirValue lowerByName(const FlangIntrinsic *call, const char *name,
                      MlirType result, const MlirValue *arguments,
                      size_t count) {
  const auto &own = *static_cast<const Lowered *>(call->state);
  llvm::SmallVector<fir::ExtendedValue> values;
  for (size_t i = 0; i < count; ++i) {
    mlir::Value value = unwrap(arguments[i]);
    // A string has a length beside its value.
    bool isSame =
        i < own.arguments.size() && fir::getBase(own.arguments[i]) == value;
    values.push_back(isSame ? own.arguments[i] : fir::ExtendedValue(value));
  }
  auto type = result.ptr ? std::optional(unwrap(result)) : std::nullopt;
  return wrap(
      fir::getBase(fir::genIntrinsicCall(own.builder, own.location, name, type,
                                         values, own.converter)
                       .first));
}

std::string nameOfEntry(const fir::IntrinsicHandlerEntry &entry) {
  if (const auto *handler = std::get_if<0>(&entry.entry))
    return (*handler)->name;
  return std::string(std::get<1>(entry.entry).first->key);
}
} // namespace

using Recognise = std::optional<evaluate::SpecificCall>(
    const evaluate::IntrinsicProcTable &, const evaluate::CallCharacteristics &,
    evaluate::ActualArguments &, evaluate::FoldingContext &);
Recognise recogniseAsIs FLANG_ORIGINAL(FLANG_RECOGNISE);
Recognise recogniseAndRename FLANG_HOOK(FLANG_RECOGNISE);

std::optional<evaluate::SpecificCall>
recogniseAndRename(const evaluate::IntrinsicProcTable &table,
                   const evaluate::CallCharacteristics &characteristics,
                   evaluate::ActualArguments &arguments,
                   evaluate::FoldingContext &context) {
  auto call = recogniseAsIs(table, characteristics, arguments, context);
  if (!call || !currentHooks)
    return call;
  int kind = static_cast<int>(currentHooks->kindOfAddress);
  if (isListed(currentHooks->givingKindOfAddress, characteristics.name)) {
    evaluate::ActualArguments constant = {evaluate::ActualArgument(
        evaluate::AsGenericExpr(evaluate::ExtentExpr(kind)))};
    return recogniseAsIs(table, {"int"}, constant, context);
  }
  std::string &name = call->specificIntrinsic.name;
  Recognised own = {context, call->arguments};
  for (FlangRename *rename :
       {currentHooks->renameInquiry, currentHooks->renameIntrinsic})
    if (const char *other =
            rename ? rename(name.c_str(), describeArgumentAt, &own) : nullptr)
      name = other;
  auto &result = call->specificIntrinsic.characteristics.value().functionResult;
  if (isListed(currentHooks->givingAddresses, name) && result)
    result->SetType({Fortran::common::TypeCategory::Integer, kind});
  return call;
}

using LowerIntrinsic = std::pair<fir::ExtendedValue, bool>(
    fir::FirOpBuilder &, mlir::Location, const fir::IntrinsicHandlerEntry &,
    std::optional<mlir::Type>, llvm::ArrayRef<fir::ExtendedValue>,
    Fortran::lower::AbstractConverter *);
LowerIntrinsic lowerIntrinsicAsIs FLANG_ORIGINAL(FLANG_LOWER_INTRINSIC);
LowerIntrinsic lowerIntrinsicOrAsk FLANG_HOOK(FLANG_LOWER_INTRINSIC);

std::pair<fir::ExtendedValue, bool>
lowerIntrinsicOrAsk(fir::FirOpBuilder &builder, mlir::Location location,
                    const fir::IntrinsicHandlerEntry &entry,
                    std::optional<mlir::Type> result,
                    llvm::ArrayRef<fir::ExtendedValue> arguments,
                    Fortran::lower::AbstractConverter *converter) {
  if (currentHooks->lowerIntrinsic && arguments.size() <= FLANG_MAX_ARGUMENTS) {
    std::string name = nameOfEntry(entry);
    Lowered own = {builder, location, arguments, converter};
    FlangIntrinsic call = {name.c_str(),
                           positionOf(builder, location),
                           wrap(result.value_or(nullptr)),
                           {},
                           arguments.size(),
                           lowerByName,
                           &own};
    for (size_t i = 0; i < arguments.size(); ++i)
      call.arguments[i] = wrap(fir::getBase(arguments[i]));
    MlirValue value =
        currentHooks->lowerIntrinsic(&call, currentHooks->userData);
    if (value.ptr)
      return {result ? unwrap(value) : nullptr, false};
  }
  return lowerIntrinsicAsIs(builder, location, entry, result, arguments,
                            converter);
}
