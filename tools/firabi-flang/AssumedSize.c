#include "AssumedSize.h"

#include "Inspect.h"

static MlirWalkResult replaceExtent(MlirOperation op, void *unused) {
  (void)unused;
  if (!isNamed(op, "fir.assumed_size_extent"))
    return MlirWalkResultAdvance;
  MlirType index = mlirValueGetType(resultOf(op));
  MlirNamedAttribute value = mlirNamedAttributeGet(
      mlirIdentifierGet(mlirTypeGetContext(index), str("value")),
      mlirIntegerAttrGet(index, -1));
  MlirOperationState state = mlirOperationStateGet(
      str("arith.constant"), mlirOperationGetLocation(op));
  mlirOperationStateAddAttributes(&state, 1, &value);
  mlirOperationStateAddResults(&state, 1, &index);
  MlirOperation constant = mlirOperationCreate(&state);
  mlirBlockInsertOwnedOperationBefore(mlirOperationGetBlock(op), op, constant);
  mlirValueReplaceAllUsesOfWith(resultOf(op), resultOf(constant));
  mlirOperationDestroy(op);
  return MlirWalkResultAdvance;
}

void replaceAssumedSizeExtents(MlirModule module) {
  mlirOperationWalk(mlirModuleGetOperation(module), replaceExtent, NULL,
                    MlirWalkPostOrder);
}
