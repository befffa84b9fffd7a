#include "Entities.h"
#include "Directives.h"

#include "flang/Evaluate/fold.h"
#include "flang/Semantics/tools.h"
#include "mlir/CAPI/Support.h"

using Fortran::semantics::Attr;
using Fortran::semantics::Symbol;

void forEachSymbol(const Fortran::semantics::Scope &scope, bool inModuleFiles,
                   llvm::function_ref<void(const Symbol &)> visit) {
  if (scope.IsIntrinsicModules() || scope.IsDerivedType())
    return;
  bool isWanted = inModuleFiles || !scope.IsModuleFile();
  if (isWanted) {
    for (const Symbol &symbol : scope.GetSymbols()) {
      const auto *generic =
          symbol.detailsIf<Fortran::semantics::GenericDetails>();
      if (const Symbol *own = generic ? generic->specific() : &symbol)
        visit(*own);
    }
    for (const auto &[name, block] : scope.commonBlocks())
      visit(*block);
  }
  // A submodule lies inside its parent, which may come from a file.
  for (const Fortran::semantics::Scope &child : scope.children())
    if (isWanted || child.IsSubmodule())
      forEachSymbol(child, inModuleFiles, visit);
}

static bool isDescribed(const Symbol &symbol) {
  return !IsProcedure(symbol) &&
         (IsAssumedShape(symbol) || IsAssumedRank(symbol) ||
          IsAllocatableOrPointer(symbol) ||
          (IsPolymorphic(symbol) && !IsAssumedType(symbol)));
}

static bool hasDescriptor(const Symbol &symbol) {
  const Fortran::semantics::DeclTypeSpec *type = symbol.GetType();
  const auto *record =
      type && !IsProcedure(symbol) ? type->AsDerived() : nullptr;
  return isDescribed(symbol) ||
         (record && !record->typeSymbol().attrs().test(Attr::BIND_C) &&
          llvm::any_of(Fortran::semantics::UltimateComponentIterator(*record),
                       isDescribed));
}

static const Fortran::semantics::SubprogramDetails *
interfaceOf(const Symbol &symbol) {
  const Symbol *own = Fortran::semantics::FindSubprogram(symbol);
  return own ? own->detailsIf<Fortran::semantics::SubprogramDetails>()
             : nullptr;
}

static unsigned flagsOf(const Symbol &symbol) {
  auto flag = [](bool isSet, FlangEntityFlag bit) { return isSet ? bit : 0U; };
  const auto *own = symbol.detailsIf<Fortran::semantics::SubprogramDetails>();
  bool isProcedure = IsProcedure(symbol);
  return flag(isProcedure, FLANG_PROCEDURE) |
         flag(symbol.attrs().test(Attr::BIND_C), FLANG_BIND_C) |
         flag(own && !own->isInterface(), FLANG_DEFINED) |
         flag(symbol.attrs().test(Attr::VALUE), FLANG_VALUE) |
         flag(isDescribed(symbol), FLANG_DESCRIBED) |
         flag(!isProcedure && IsAssumedLengthCharacter(symbol),
              FLANG_ASSUMED_LENGTH) |
         flag(symbol.attrs().test(Attr::INTENT_IN), FLANG_INTENT_IN) |
         flag(isProcedure && IsElementalProcedure(symbol), FLANG_ELEMENTAL) |
         flag(isProcedure &&
                  ClassifyProcedure(symbol) ==
                      Fortran::semantics::ProcedureDefinitionClass::External,
              FLANG_EXTERNAL) |
         flag(symbol.has<Fortran::semantics::CommonBlockDetails>(),
              FLANG_COMMON) |
         flag(IsNamedConstant(symbol), FLANG_CONSTANT) |
         flag(IsPointer(symbol), FLANG_POINTER) |
         flag(IsOptional(symbol), FLANG_OPTIONAL) |
         flag(symbol.attrs().test(Attr::TARGET), FLANG_TARGET) |
         flag(hasDescriptor(symbol), FLANG_HAS_DESCRIPTOR) |
         flag(!isProcedure && symbol.Rank() != 0, FLANG_ARRAY);
}

const FlangEntity *EntityMaker::keep(std::vector<FlangEntity> list) {
  return lists.emplace_back(std::move(list)).data();
}

void EntityMaker::setPlace(FlangEntity &entity,
                           Fortran::parser::CharBlock place) {
  const Fortran::parser::AllCookedSources &all = context->allCookedSources();
  const Fortran::parser::CookedSource *text = all.Find(place);
  auto origin = text ? text->GetProvenanceRange(place) : std::nullopt;
  if (!origin)
    return;
  if (auto position = all.allSources().GetSourcePosition(origin->start())) {
    entity.file = position->path->c_str();
    entity.line = position->line;
    entity.column = position->column;
  }
  const char *first = text->AsCharBlock().begin();
  llvm::StringRef before(first, place.begin() - first);
  entity.statement = wrap(before.substr(before.find_last_of("\n;") + 1));
}

const FlangEntity *
EntityMaker::describeRecord(const Fortran::semantics::Scope &scope) {
  auto [entry, isNew] = records.try_emplace(&scope);
  FlangEntity &record = entry->second;
  if (!isNew)
    return &record;
  const Symbol &type = *scope.GetSymbol();
  std::vector<FlangEntity> list;
  for (const auto &name :
       type.get<Fortran::semantics::DerivedTypeDetails>().componentNames())
    if (auto found = scope.find(name); found != scope.end())
      list.push_back(describe(&*found->second, maxDepth));
  record.name = {type.name().begin(), type.name().size()};
  record.flags =
      FLANG_DERIVED_TYPE | (type.attrs().test(Attr::BIND_C) ? FLANG_BIND_C : 0);
  record.size = scope.size();
  record.numDummies = list.size();
  record.dummies = keep(std::move(list));
  setPlace(record, type.name());
  return &record;
}

void EntityMaker::setType(FlangEntity &entity,
                          std::optional<Fortran::evaluate::DynamicType> type) {
  using Category = Fortran::common::TypeCategory;
  static_assert(FLANG_RECORD_TYPE == static_cast<int>(Category::Derived) + 1);
  if (type && type->category() == Category::Character) {
    entity.flags |= FLANG_TEXT;
    entity.length = type->knownLength().value_or(-1);
  }
  if (!context || !type || type->IsUnlimitedPolymorphic() ||
      type->IsAssumedType() || type->IsTypelessIntrinsicArgument() ||
      (entity.flags & FLANG_DESCRIBED))
    return;
  entity.category =
      static_cast<FlangTypeCategory>(static_cast<int>(type->category()) + 1);
  if (type->category() != Category::Derived)
    entity.kind = type->kind();
  else if (const auto *scope = type->GetDerivedTypeSpec().GetScope();
           scope && !(entity.flags & FLANG_PROCEDURE))
    entity.record = describeRecord(*scope);
}

void EntityMaker::setDetails(FlangEntity &entity, const Symbol &symbol) {
  setPlace(entity, symbol.name());
  entity.offset = symbol.offset();
  if (const std::string *label = symbol.GetBindName())
    entity.symbol = wrap(llvm::StringRef(*label));
  const auto *object =
      symbol.detailsIf<Fortran::semantics::ObjectEntityDetails>();
  if (!object)
    return;
  if (object->init() && IsNamedConstant(symbol) && !object->IsArray())
    entity.value =
        wrap(llvm::StringRef(texts.emplace_back(object->init()->AsFortran())));
  if (!object->IsArray())
    return;
  std::vector<int64_t> &extents = shapes.emplace_back();
  for (const auto &bounds : object->shape()) {
    auto low = Fortran::evaluate::ToInt64(bounds.lbound().GetExplicit());
    auto high = Fortran::evaluate::ToInt64(bounds.ubound().GetExplicit());
    extents.push_back(low && high ? std::max<int64_t>(*high - *low + 1, 0)
                                  : -1);
  }
  entity.extents = extents.data();
  entity.rank = extents.size();
}

FlangEntity EntityMaker::describe(const Symbol *symbol, unsigned depth) {
  FlangEntity entity = {};
  if (!symbol)
    return entity;
  if (symbol->has<Fortran::semantics::DerivedTypeDetails>())
    return *describeRecord(*symbol->scope());
  entity.name = {symbol->name().begin(), symbol->name().size()};
  entity.flags =
      flagsOf(*symbol) | (!depth || IsProcedure(*symbol) ? tagsOf(*symbol) : 0);
  setType(entity, Fortran::evaluate::DynamicType::From(*symbol));
  if (context)
    setDetails(entity, *symbol);
  std::vector<FlangEntity> list;
  if (const auto *block =
          symbol->detailsIf<Fortran::semantics::CommonBlockDetails>())
    for (const auto &object : block->objects())
      if (!object->test(Symbol::Flag::CompilerCreated))
        list.push_back(describe(&*object));
  if (const auto *interface =
          depth < maxDepth && (entity.flags & FLANG_PROCEDURE)
              ? interfaceOf(*symbol)
              : nullptr) {
    entity.flags |= FLANG_HAS_INTERFACE;
    for (const Symbol *dummy : interface->dummyArgs())
      list.push_back(describe(dummy, depth + 1));
    if (interface->isFunction())
      entity.result = keep({describe(&interface->result(), depth + 1)});
  }
  entity.numDummies = list.size();
  entity.dummies = list.empty() ? nullptr : keep(std::move(list));
  return entity;
}
