#include "Equivalences.h"
#include "ByteOrder.h"
#include "Wrap.h"

#include "flang/Semantics/tools.h"

static Folded *initializerOf(const semantics::Symbol &symbol) {
  auto *details = const_cast<semantics::Symbol &>(symbol)
                      .detailsIf<semantics::ObjectEntityDetails>();
  return details && details->init() ? &details->init() : nullptr;
}

/// Each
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

/// Makes `whole` an object of its COMMON block, and the only one of `members`
/// that has a value.
static void putInCommon(const semantics::Symbol &whole,
                        const std::list<semantics::SymbolRef> &members) {
  const semantics::Symbol *block = semantics::FindCommonBlockContaining(whole);
  if (!block)
    return;
  for (const semantics::Symbol &member : members)
    if (Folded *value = initializerOf(member); value && &member != &whole)
      value->reset();
  auto &objects = const_cast<semantics::Symbol *>(block)
                      ->get<semantics::CommonBlockDetails>()
                      .objects();
  auto next = llvm::find_if(objects, [&](const auto &object) {
    return object->offset() >= whole.offset();
  });
  objects.emplace(next, const_cast<semantics::Symbol &>(whole));
}

void visitEquivalences(evaluate::FoldingContext &context,
                       semantics::Scope &scope) {
  if (!scope.IsModuleFile() && !scope.equivalenceSets().empty())
    for (const auto &members : semantics::GetStorageAssociations(scope))
      for (const semantics::Symbol &member : members) {
        if (!member.test(semantics::Symbol::Flag::CompilerCreated))
          continue;
        if (currentHooks->reorder)
          reorderEquivalence(context, member, members);
        if (currentHooks->mergesValuesInCommon)
          putInCommon(member, members);
      }
  for (semantics::Scope &child : scope.children())
    visitEquivalences(context, child);
}
