// Describes flang's symbols for C.
#ifndef FIRABI_ENTITIES_H
#define FIRABI_ENTITIES_H

#include "Entity.h"
#include "flang/Semantics/semantics.h"
#include <list>
#include <map>

/// Visits each symbol and COMMON block in the order of the source, but none of
/// an intrinsic module or a derived type.
void forEachSymbol(
    const Fortran::semantics::Scope &scope, bool inModuleFiles,
    llvm::function_ref<void(const Fortran::semantics::Symbol &)> visit);

/// Owns the entities that it makes.
class EntityMaker {
public:
  /// With no context, they have no types and no places.
  explicit EntityMaker(Fortran::semantics::SemanticsContext *context)
      : context(context) {}

  /// `depth` counts the interfaces around it.
  FlangEntity describe(const Fortran::semantics::Symbol *symbol,
                       unsigned depth = 0);
  void setPlace(FlangEntity &entity, Fortran::parser::CharBlock place);
  void setType(FlangEntity &entity,
               std::optional<Fortran::evaluate::DynamicType> type);
  const FlangEntity *keep(std::vector<FlangEntity> list);

private:
  /// An interface may take a procedure of its own kind.
  static constexpr unsigned maxDepth = 3;

  const FlangEntity *describeRecord(const Fortran::semantics::Scope &scope);
  void setDetails(FlangEntity &entity,
                  const Fortran::semantics::Symbol &symbol);

  Fortran::semantics::SemanticsContext *context;
  std::list<std::vector<FlangEntity>> lists;
  std::list<std::vector<int64_t>> shapes;
  std::list<std::string> texts;
  std::map<const Fortran::semantics::Scope *, FlangEntity> records;
};

#endif
