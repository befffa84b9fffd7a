#include "Entities.h"
#include "Directives.h"

#include "flang/Semantics/tools.h"
#include "mlir/CAPI/IR.h"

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

static bool hasDescriptor(const Symbol &symbol) {
  if (IsProcedure(symbol))
    return false;
  const Fortran::semantics::DeclTypeSpec *type = symbol.GetType();
  if (IsAssumedShape(symbol) || IsAssumedRank(symbol) ||
      IsAllocatableOrPointer(symbol) ||
      (IsPolymorphic(symbol) && !IsAssumedType(symbol)))
    return true;
  const auto *record = type ? type->AsDerived() : nullptr;
  return record &&
         llvm::any_of(Fortran::semantics::UltimateComponentIterator(*record),
                      hasDescriptor);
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
         flag(!isProcedure &&
                  (IsAssumedShape(symbol) || IsAssumedRank(symbol) ||
                   IsAllocatableOrPointer(symbol)),
              FLANG_DESCRIBED) |
         flag(!isProcedure && IsAssumedLengthCharacter(symbol),
              FLANG_DESCRIBED) |
         flag(IsPointer(symbol), FLANG_POINTER) |
         flag(IsOptional(symbol), FLANG_OPTIONAL) |
         flag(symbol.attrs().test(Attr::TARGET), FLANG_TARGET) |
         flag(hasDescriptor(symbol), FLANG_HAS_DESCRIPTOR) |
         flag(!isProcedure && symbol.Rank() != 0, FLANG_ARRAY);
}

mlir::Type EntityMaker::elementTypeOf(const Symbol &symbol) {
  auto type = Fortran::evaluate::DynamicType::From(symbol);
  if (!type || type->IsUnlimitedPolymorphic() || type->IsAssumedType())
    return {};
  if (type->category() == Fortran::common::TypeCategory::Derived)
    return converter->genType(type->GetDerivedTypeSpec());
  return converter->genType(type->category(), type->kind(), {1});
}

FlangEntity EntityMaker::describeAt(const Symbol *symbol, unsigned depth) {
  FlangEntity entity = {};
  if (!symbol)
    return entity;
  entity.name = {symbol->name().begin(), symbol->name().size()};
  if (converter)
    entity.location = wrap(converter->genLocation(symbol->name()));
  entity.flags =
      flagsOf(*symbol) | (!depth || IsProcedure(*symbol) ? tagsOf(*symbol) : 0);
  auto type = Fortran::evaluate::DynamicType::From(*symbol);
  if (type && type->category() == Fortran::common::TypeCategory::Character) {
    entity.flags |= FLANG_TEXT;
    entity.length = type->knownLength().value_or(-1);
  }
  if (const auto *block =
          symbol->detailsIf<Fortran::semantics::CommonBlockDetails>()) {
    std::vector<FlangEntity> &list = lists.emplace_back();
    for (const auto &object : block->objects())
      if (!object->test(Symbol::Flag::CompilerCreated))
        list.push_back(describeAt(&*object, 0));
    entity.dummies = list.data();
    entity.numDummies = list.size();
    return entity;
  }
  if (!(entity.flags & FLANG_PROCEDURE)) {
    if (wantsTypes)
      entity.type =
          wrap(depth ? elementTypeOf(*symbol) : converter->genType(*symbol));
    return entity;
  }
  // An interface may take a procedure of its own kind.
  const auto *interface = depth < 3 ? interfaceOf(*symbol) : nullptr;
  if (!interface)
    return entity;
  entity.flags |= FLANG_HAS_INTERFACE;
  std::vector<FlangEntity> &list = lists.emplace_back();
  for (const Symbol *dummy : interface->dummyArgs())
    list.push_back(describeAt(dummy, depth + 1));
  entity.numDummies = list.size();
  if (interface->isFunction())
    entity.result =
        &list.emplace_back(describeAt(&interface->result(), depth + 1));
  entity.dummies = list.data();
  return entity;
}

FlangEntity EntityMaker::describe(const Symbol &symbol) {
  wantsTypes = converter && symbol.attrs().test(Attr::BIND_C);
  return describeAt(&symbol, 0);
}
