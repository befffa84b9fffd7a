// Marks the callee of a call that does not follow flang, since the call itself
// will be replaced.
#include "FIROperations.h"
#include "FIRTypes.h"
#include "ImportSignatures.h"
#include "Inspect.h"
#include "firabi/Rewrite.h"

static bool markCall(MlirOperation call, size_t name, void *unused) {
  (void)name, (void)unused;
  if (mlirOperationGetNumResults(call) != 1 || hasAttribute(call, "callee"))
    return false;
  bool isBindC = followsC(importCall(call).rules);
  if (!(isBindC && firTypeIsARecord(mlirValueGetType(resultOf(call)))) &&
      !copyConventions(call, (MlirOperation){0}))
    return false;
  MlirValue callee = mlirOperationGetOperand(call, 0);
  MlirType type = mlirValueGetType(callee);
  MlirOperationState state =
      mlirOperationStateGet(str("fir.convert"), mlirOperationGetLocation(call));
  mlirOperationStateAddOperands(&state, 1, &callee);
  mlirOperationStateAddResults(&state, 1, &type);
  MlirOperation mark = mlirOperationCreate(&state);
  copyConventions(call, mark);
  if (isBindC)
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
