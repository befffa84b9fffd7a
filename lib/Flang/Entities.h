// Describes flang's symbols for C.
#ifndef FIRABI_ENTITIES_H
#define FIRABI_ENTITIES_H

#include "Entity.h"
#include "flang/Lower/AbstractConverter.h"
#include <list>

/// Visits each symbol and COMMON block in the order of the source, but none of
/// an intrinsic module or a derived type.
void forEachSymbol(
    const Fortran::semantics::Scope &scope, bool inModuleFiles,
    llvm::function_ref<void(const Fortran::semantics::Symbol &)> visit);

/// Owns the entities that it makes.
class EntityMaker {
public:
  /// With no converter, they have no types and no locations.
  explicit EntityMaker(Fortran::lower::AbstractConverter *converter)
      : converter(converter) {}

  FlangEntity describe(const Fortran::semantics::Symbol &symbol);

private:
  FlangEntity describeAt(const Fortran::semantics::Symbol *symbol,
                         unsigned depth);
  mlir::Type elementTypeOf(const Fortran::semantics::Symbol &symbol);

  Fortran::lower::AbstractConverter *converter;
  bool wantsTypes = false;
  std::list<std::vector<FlangEntity>> lists;
};

#endif
