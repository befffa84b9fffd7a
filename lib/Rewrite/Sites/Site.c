#include "Site.h"

Site *rwLookUp(const Scope *scope, MlirAttribute symbol) {
  // A context keeps one copy of each string, so its address is its identity.
  Site *site = mapGet(&scope->symbols,
                      mlirSymbolRefAttrGetRootReference(symbol).data, 0);
  intptr_t depth = mlirSymbolRefAttrGetNumNestedReferences(symbol);
  for (intptr_t i = 0; site && i < depth; ++i)
    site = site->nested
               ? rwLookUp(site->nested,
                          mlirSymbolRefAttrGetNestedReference(symbol, i))
               : NULL;
  return site;
}

MlirAttribute rwSymbolOf(const Site *site) {
  switch (site->kind) {
  case OP_ADDRESS_OF:
    return attributeOf(site->op, "symbol");
  case OP_FUNC_CONSTANT:
    return attributeOf(site->op, "value");
  case OP_GPU_LAUNCH:
    return attributeOf(site->op, "kernel");
  default:
    return attributeOf(site->op, "callee");
  }
}

size_t rwFindArguments(const Site *call, size_t *count) {
  size_t first =
      !rwSymbolOf(call).ptr; // The callee, or the object of a dispatch.
  int segment = argumentSegmentOf(call);
  if (segment < 0) {
    *count = (size_t)mlirOperationGetNumOperands(call->op) - first;
    return first;
  }
  MlirAttribute sizes = attributeOf(call->op, "operandSegmentSizes");
  *count = (size_t)mlirDenseI32ArrayGetElement(sizes, segment) - first;
  for (int i = 0; i < segment; ++i)
    first += (size_t)mlirDenseI32ArrayGetElement(sizes, i);
  return first;
}
