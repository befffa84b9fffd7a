#include "ImportSignatures.h"

#include "Errors.h"
#include "FIRTypes.h"
#include "Inspect.h"
#include "TargetSpec.h"
#include "firabi/Rewrite.h"

#include <stdlib.h>

static size_t hostLinkOf(MlirOperation op) {
  MlirAttribute arguments = attributeOf(op, "arg_attrs");
  for (intptr_t i = arguments.ptr ? mlirArrayAttrGetNumElements(arguments) : 0;
       i; --i)
    if (mlirDictionaryAttrGetElementByName(
            mlirArrayAttrGetElement(arguments, i - 1), str("fir.host_assoc"))
            .ptr)
      return (size_t)i;
  return 0;
}

Procedure importProcedure(MlirOperation function) {
  bool isRuntime = hasAttribute(function, "fir.runtime");
  bool isBindC =
      hasAttribute(function, "fir.bindc_name") ||
      firProcedureFlagsHaveBindC(attributeOf(function, "fir.proc_attrs"));
  return (Procedure){
      .type = mlirTypeAttrGetValue(attributeOf(function, "function_type")),
      .followsC = isBindC || isRuntime,
      .isBindC = isBindC,
      .isInSystemLibrary =
          isRuntime &&
          !hasPrefix(stringOf(attributeOf(function, "sym_name")), "_Fortran"),
      .isKernel = hasAttribute(function, "gpu.kernel"),
      .hostLink = hostLinkOf(function)};
}

static bool hasMarkedCallee(MlirOperation call) {
  if (hasAttribute(call, "callee") || !mlirOperationGetNumOperands(call))
    return false;
  MlirOperation op = definitionOf(mlirOperationGetOperand(call, 0));
  while (op.ptr && isNamed(op, "fir.convert") && !hasAttribute(op, BIND_C_MARK))
    op = definitionOf(mlirOperationGetOperand(op, 0));
  return op.ptr && hasAttribute(op, BIND_C_MARK);
}

Procedure importCall(MlirOperation call) {
  bool isBindC =
      firProcedureFlagsHaveBindC(attributeOf(call, "procedure_attrs")) ||
      hasMarkedCallee(call);
  return (Procedure){.followsC = isBindC,
                     .isBindC = isBindC,
                     .isKernel = isNamed(call, "gpu.launch_func"),
                     .hostLink = hostLinkOf(call)};
}

bool isKeptType(MlirType type, unsigned keep) {
  if (!isImportable(type))
    return true;
  if (!keep)
    return false;
  if (firTypeIsABoxChar(type) || firTypeIsACharacterProcedureTuple(type))
    return keep & FIRABI_REWRITE_KEEP_CHARACTERS;
  if (mlirTypeIsAComplex(type))
    return keep & FIRABI_REWRITE_KEEP_COMPLEX;
  return (keep & FIRABI_REWRITE_KEEP_RECORDS) &&
         (firTypeIsARecord(type) || firTypeIsASequence(type));
}

static bool isCAggregate(const FirabiType *type) {
  return isAggregate(type) && !hasHiddenLength(type);
}

/// A value that is kept holds its place in the plan as a scalar.
static const FirabiType *mapValue(Importer *importer, MlirType type,
                                  unsigned keep, FirabiError *error) {
  if (!isKeptType(type, keep))
    return importType(importer, type, error);
  if (mlirTypeIsAComplex(type))
    return importType(importer, mlirComplexTypeGetElementType(type), error);
  return firabiTypeGetPointer(importer->context);
}

static bool mapResults(Importer *importer, MlirType function, unsigned keep,
                       FirabiSignature *signature, FirabiError *error) {
  intptr_t count = mlirFunctionTypeGetNumResults(function);
  for (intptr_t i = 0; i < count; ++i) {
    MlirType result = mlirFunctionTypeGetResult(function, i);
    const FirabiType *type = mapValue(importer, result, keep, error);
    if (!type)
      return abiLocateError(error, "the result");
    if (count > 1 && isCAggregate(type))
      return abiFail(
          error, FIRABI_INVALID,
          "result %zd: a record or a complex must be the only result", i + 1);
    if (count == 1 && !mlirTypeIsANone(result))
      signature->result = type;
  }
  return true;
}

static bool mapArguments(Importer *importer, const Procedure *procedure,
                         unsigned keep, const FirabiType **arguments,
                         size_t count, FirabiError *error) {
  size_t foreign = 0;
  for (size_t i = 0; i < count; ++i) {
    MlirType type = mlirFunctionTypeGetInput(procedure->type, (intptr_t)i);
    arguments[i] = procedure->hostLink == i + 1 && firTypeIsAnAddress(type)
                       ? firabiTypeGetHostLink(importer->context)
                       : mapValue(importer, type, keep, error);
    if (!arguments[i])
      return abiLocateError(error, "argument %zu", i + 1);
    if (procedure->isBindC && hasHiddenLength(arguments[i]))
      arguments[i] = firabiTypeGetPointer(importer->context);
    if (foreign && isCAggregate(arguments[i]))
      return abiFail(error, FIRABI_INVALID,
                     "argument %zu: the registers left for it are unknown, as "
                     "argument %zu has a type with no C equivalent",
                     i + 1, foreign);
    if (!isImportable(type))
      foreign = i + 1;
  }
  return true;
}

/// Whether the system's own libraries are.
static bool isBuiltByGCC(const System *system) {
  return system->os != OS_FREEBSD && system->os != OS_OPENBSD;
}

FirabiPlan *planProcedure(Importer *importer, const Procedure *procedure,
                          const FirabiSignature *options, unsigned keep,
                          FirabiError *error) {
  size_t count = (size_t)mlirFunctionTypeGetNumInputs(procedure->type);
  const FirabiType **arguments =
      (const FirabiType **)calloc(count + 1, sizeof(FirabiType *));
  if (!arguments)
    return abiFailOutOfMemory(error);
  FirabiSignature signature = options ? *options : (FirabiSignature){0};
  signature.arguments = arguments;
  signature.numArguments = count;
  if (!procedure->followsC)
    signature.flags |= FIRABI_SIGNATURE_FORTRAN | FIRABI_SIGNATURE_EXTENDED;
  if (procedure->isInSystemLibrary && isBuiltByGCC(&importer->target->system))
    signature.flags |= FIRABI_SIGNATURE_GCC;
  if (procedure->isKernel)
    signature.convention = FIRABI_CC_KERNEL;
  FirabiPlan *plan = NULL;
  if (mapResults(importer, procedure->type, keep, &signature, error) &&
      mapArguments(importer, procedure, keep, arguments, count, error))
    plan = firabiPlanCreate(importer->target, &signature, NULL, 0, error);
  free((void *)arguments);
  return plan;
}
