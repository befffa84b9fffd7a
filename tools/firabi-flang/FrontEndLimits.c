#include "FrontEndLimits.h"

#include "FIROperations.h"
#include "FIRTypes.h"
#include "ImportSignatures.h"
#include "Inspect.h"
#include "TargetSpec.h"
#include "Tool.h"

#include "mlir-c/Diagnostics.h"

#include <stdlib.h>

typedef struct Checker {
  MlirSymbolTable symbols;
  const FirabiTarget *target;
  MlirLocation reported; ///< One statement makes several calls.
  bool failed;
} Checker;

static bool isDescriptor(MlirType type) {
  return firTypeIsADescriptor(type) ||
         (firTypeIsAnAddress(type) && firTypeGetPointee(type).ptr &&
          firTypeIsADescriptor(firTypeGetPointee(type)));
}

/// FIR does not say which of the runtime's 64-bit integers are sizes.
static bool mayBeSize(MlirType type) {
  return isDescriptor(type) ||
         (mlirTypeIsAInteger(type) && mlirIntegerTypeGetWidth(type) == 64);
}

static bool hasAny(MlirType function, bool (*isSought)(MlirType)) {
  for (intptr_t i = 0; i < mlirFunctionTypeGetNumInputs(function); ++i)
    if (isSought(mlirFunctionTypeGetInput(function, i)))
      return true;
  return mlirFunctionTypeGetNumResults(function) &&
         isSought(mlirFunctionTypeGetResult(function, 0));
}

static void refuseBecause(Checker *checker, MlirOperation op, const char *what,
                          const char *why) {
  MlirLocation location = mlirOperationGetLocation(op);
  checker->failed = true;
  if (location.ptr == checker->reported.ptr)
    return;
  checker->reported = location;
  char *message = format("%s on %s, which %s", what,
                         firabiTargetGetTriple(checker->target), why);
  mlirEmitError(location, message);
  free(message);
}

static void refuse(Checker *checker, MlirOperation op, const char *what) {
  refuseBecause(checker, op, what,
                "has 32-bit sizes: flang's descriptors and runtime calls have "
                "64-bit ones built in");
}

static bool holdsX87(MlirType type) {
  while (type.ptr && !mlirTypeIsAFloat(type))
    type = mlirTypeIsAComplex(type)   ? mlirComplexTypeGetElementType(type)
           : firTypeIsASequence(type) ? firSequenceTypeGetElement(type)
                                      : firTypeGetPointee(type);
  return type.ptr && mlirFloatTypeGetWidth(type) == 80;
}

/// flang checks the kinds in declarations, but not those of literals.
static bool checkLiteral(MlirOperation op, size_t name, void *checker) {
  (void)name;
  if (holdsX87(mlirValueGetType(resultOf(op))))
    refuseBecause(checker, op, "there is no REAL(10)",
                  "lacks the x87's format");
  return false;
}

static bool checkOperation(MlirOperation op, size_t isFunction,
                           void *userData) {
  Checker *checker = userData;
  MlirAttribute symbol =
      isFunction ? (MlirAttribute){0} : attributeOf(op, "callee");
  MlirStringRef name =
      symbol.ptr ? mlirSymbolRefAttrGetRootReference(symbol) : str("");
  MlirOperation function =
      symbol.ptr ? mlirSymbolTableLookup(checker->symbols, name) : op;
  if (!function.ptr || (isFunction && !entryBlockOf(op).ptr))
    return true;
  Procedure procedure = importCall(op);
  if (isNamed(function, "func.func"))
    procedure = importProcedure(function);
  else if (!symbol.ptr)
    procedure.type = mlirValueGetType(mlirOperationGetOperand(op, 0));
  if (!procedure.type.ptr)
    return true;
  if (hasPrefix(name, "_Fortran") && hasAny(procedure.type, mayBeSize))
    refuse(checker, op,
           "this needs a call to the Fortran runtime, which cannot be made");
  else if (procedure.isBindC && hasAny(procedure.type, isDescriptor))
    refuse(checker, op, "a descriptor cannot pass between Fortran and C");
  return true;
}

bool checkFrontEndLimits(MlirModule module, const FirabiTarget *target) {
  MlirOperation top = mlirModuleGetOperation(module);
  MlirContext context = mlirModuleGetContext(module);
  Checker checker = {.target = target};
  if (!target->types.layout.x87Size) {
    MlirIdentifier names[] = {
        mlirIdentifierGet(context, str("arith.constant")),
        mlirIdentifierGet(context, str("fir.address_of"))};
    firOperationVisitNamed(top, names, 2, checkLiteral, &checker);
  }
  if (firabiTargetGetPointerSize(target) != sizeof(size_t)) {
    MlirIdentifier names[] = {mlirIdentifierGet(context, str("fir.call")),
                              mlirIdentifierGet(context, str("func.func"))};
    checker.symbols = mlirSymbolTableCreate(top);
    firOperationVisitNamed(top, names, 2, checkOperation, &checker);
    mlirSymbolTableDestroy(checker.symbols);
  }
  return !checker.failed;
}
