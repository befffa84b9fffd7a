#include "RewriteAddress.h"

#include "DeadCode.h"

/// Every function type becomes a plain pointer in the end, so users keep the
/// old type, and an indirect call converts it back.
void rwRewriteAddress(Rewriter *rewriter, const Site *site) {
  if (!site->lowering->changesType)
    return;
  MlirValue address = resultOf(site->op);
  MlirType old = mlirValueGetType(address);
  mlirValueSetType(address, site->lowering->type);
  insertAfter(&rewriter->builder, site->op);
  MlirValue converted = BUILD(&rewriter->builder, OP_CONVERT, .results = {old},
                              .operands = {address});
  MlirOperation convert = definitionOf(converted);
  mlirValueReplaceAllUsesExcept(address, converted, 1, &convert);
  rwMayBeDead(rewriter, converted);
}
