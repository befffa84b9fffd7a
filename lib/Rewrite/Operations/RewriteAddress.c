#include "RewriteAddress.h"

#include "DeadCode.h"

/// Every function type becomes a plain pointer in the end, so users keep the
/// old type, and an indirect call converts it back.
void rwRewriteAddress(Rewriter *rewriter, const Site *site) {
  MlirValue address = resultOf(site->op);
  MlirType old = mlirValueGetType(address);
  if (mlirTypeEqual(old, site->lowering->type))
    return;
  mlirValueSetType(address, site->lowering->type);
  insertAfter(&rewriter->builder, site->op);
  MlirValue converted = rwConvert(&rewriter->builder, address, old);
  MlirOperation convert = definitionOf(converted);
  mlirValueReplaceAllUsesExcept(address, converted, 1, &convert);
  rwMayBeDead(rewriter, converted);
}
