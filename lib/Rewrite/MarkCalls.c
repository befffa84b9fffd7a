// Marks the callee of a BIND(C) call, since the call itself will be replaced.
#include "FIROperations.h"
#include "FIRTypes.h"
#include "ImportSignatures.h"
#include "Inspect.h"
#include "firabi/Rewrite.h"

static bool markCall(MlirOperation call, size_t name, void *unused) {
  (void)name, (void)unused;
  if (mlirOperationGetNumResults(call) != 1 ||
      !firTypeIsARecord(mlirValueGetType(resultOf(call))) ||
      hasAttribute(call, "callee") || !importCall(call).isBindC)
    return false;
  MlirValue callee = mlirOperationGetOperand(call, 0);
  MlirType type = mlirValueGetType(callee);
  MlirOperationState state =
      mlirOperationStateGet(str("fir.convert"), mlirOperationGetLocation(call));
  mlirOperationStateAddOperands(&state, 1, &callee);
  mlirOperationStateAddResults(&state, 1, &type);
  MlirOperation mark = mlirOperationCreate(&state);
  mlirOperationSetDiscardableAttributeByName(
      mark, str(BIND_C_MARK), mlirUnitAttrGet(mlirTypeGetContext(type)));
  mlirBlockInsertOwnedOperationBefore(mlirOperationGetBlock(call), call, mark);
  mlirOperationSetOperand(call, 0, resultOf(mark));
  return false;
}

void firabiMarkBindCCalls(MlirModule module) {
  MlirIdentifier name =
      mlirIdentifierGet(mlirModuleGetContext(module), str("fir.call"));
  firOperationVisitNamed(mlirModuleGetOperation(module), &name, 1, markCall,
                         NULL);
}
