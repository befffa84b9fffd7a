#include "ImportSignatures.h"

#include "Errors.h"
#include "FIRTypes.h"
#include "Inspect.h"
#include "TargetSpec.h"

#include "mlir-c/Dialect/LLVM.h"

#include <stdlib.h>

static size_t hostLinkOf(MlirOperation op) {
  MlirAttribute arguments = attributeOf(op, "arg_attrs");
  for (intptr_t i = arguments.ptr ? mlirArrayAttrGetNumElements(arguments) : 0;
       i; --i)
    if (findIn(mlirArrayAttrGetElement(arguments, i - 1), "fir.host_assoc").ptr)
      return (size_t)i;
  return 0;
}

MlirAttribute spellConvention(MlirContext context,
                              FirabiConvention convention) {
  static const MlirLLVMCConv known[FIRABI_CC_SYSV_ABI + 1] = {
      [FIRABI_CC_STDCALL] = MlirLLVMCConvX86_StdCall,
      [FIRABI_CC_FASTCALL] = MlirLLVMCConvX86_FastCall,
      [FIRABI_CC_VECTORCALL] = MlirLLVMCConvX86_VectorCall,
      [FIRABI_CC_REGCALL] = MlirLLVMCConvX86_RegCall,
      [FIRABI_CC_THISCALL] = MlirLLVMCConvX86_ThisCall,
      [FIRABI_CC_MS_ABI] = MlirLLVMCConvWin64,
      [FIRABI_CC_SYSV_ABI] = MlirLLVMCConvX86_64_SysV};
  return known[convention] ? mlirLLVMCConvAttrGet(context, known[convention])
                           : (MlirAttribute){0};
}

bool copyConventions(MlirOperation from, MlirOperation to) {
  static const char *const names[] = {"CConv", CONVENTION_MARK};
  bool hasAny = false;
  for (size_t i = 0; i < COUNT_OF(names); ++i) {
    MlirAttribute value = attributeOf(from, names[i]);
    if (value.ptr && to.ptr)
      mlirOperationSetDiscardableAttributeByName(to, str(names[i]), value);
    hasAny |= value.ptr != NULL;
  }
  return hasAny;
}

/// `op` has the attributes that copyConventions copies.
static Procedure importConventions(MlirOperation op, ConventionID otherwise) {
  Procedure procedure = {.rules = abiGetConvention(otherwise)};
  MlirStringRef name = stringOf(attributeOf(op, CONVENTION_MARK));
  for (ConventionID id = 0; name.length && id < CONVENTION_BIND_C; ++id)
    if (mlirStringRefEqual(name, str(abiGetConvention(id)->name)))
      procedure.rules = abiGetConvention(id);
  MlirAttribute given = attributeOf(op, "CConv");
  for (FirabiConvention each = 0; given.ptr && each <= FIRABI_CC_SYSV_ABI;
       ++each)
    if (spellConvention(mlirOperationGetContext(op), each).ptr == given.ptr)
      procedure.convention = each;
  return procedure;
}

/// Gives `procedure` the builtin type that equals one of the LLVM dialect; a
/// null one if memory runs out.
static void importLLVMType(MlirType type, Procedure *procedure) {
  intptr_t count = mlirLLVMFunctionTypeGetNumInputs(type);
  MlirContext context = mlirTypeGetContext(type);
  MlirType result = mlirLLVMFunctionTypeGetReturnType(type);
  MlirType *inputs = calloc((size_t)count + 1, sizeof *inputs);
  for (intptr_t i = 0; inputs && i < count; ++i)
    inputs[i] = mlirLLVMFunctionTypeGetInput(type, i);
  procedure->type =
      inputs
          ? mlirFunctionTypeGet(
                context, count, inputs,
                !mlirTypeEqual(result, mlirLLVMVoidTypeGet(context)), &result)
          : (MlirType){0};
  procedure->isVariadic = firLLVMFunctionTypeIsVariadic(type);
  procedure->numNamed = (size_t)count;
  free(inputs);
}

Procedure importProcedure(MlirOperation function) {
  bool isMarked = hasAttribute(function, BIND_C_MARK);
  ConventionID id = CONVENTION_FLANG;
  if (hasAttribute(function, "fir.runtime"))
    id = hasPrefix(stringOf(attributeOf(function, "sym_name")), "_Fortran")
             ? CONVENTION_RUNTIME
             : CONVENTION_GCC_LIBRARY;
  else if (isMarked || hasAttribute(function, "fir.bindc_name") ||
           firProcedureFlagsHaveBindC(attributeOf(function, "fir.proc_attrs")))
    id = CONVENTION_BIND_C;
  Procedure procedure = importConventions(function, id);
  procedure.type = mlirTypeAttrGetValue(attributeOf(function, "function_type"));
  procedure.hostLink = hostLinkOf(function);
  procedure.isMarked = isMarked;
  procedure.isInLLVMDialect = !mlirTypeIsAFunction(procedure.type);
  if (procedure.isInLLVMDialect)
    importLLVMType(procedure.type, &procedure);
  if (hasAttribute(function, "gpu.kernel") ||
      (procedure.isInLLVMDialect && (hasAttribute(function, "nvvm.kernel") ||
                                     hasAttribute(function, "rocdl.kernel"))))
    procedure.convention = FIRABI_CC_KERNEL;
  return procedure;
}

/// The conversion that firabiMarkBindCCalls made for a call; else the call.
static MlirOperation findMark(MlirOperation call) {
  if (hasAttribute(call, "callee") || !mlirOperationGetNumOperands(call))
    return call;
  for (MlirOperation op = definitionOf(mlirOperationGetOperand(call, 0));
       op.ptr && isNamed(op, "fir.convert");
       op = definitionOf(mlirOperationGetOperand(op, 0)))
    if (hasAttribute(op, BIND_C_MARK) ||
        copyConventions(op, (MlirOperation){0}))
      return op;
  return call;
}

Procedure importCall(MlirOperation call) {
  MlirOperation mark = findMark(call);
  bool isBindC =
      firProcedureFlagsHaveBindC(attributeOf(call, "procedure_attrs")) ||
      hasAttribute(mark, BIND_C_MARK);
  Procedure procedure =
      importConventions(mark, isBindC ? CONVENTION_BIND_C : CONVENTION_FLANG);
  procedure.hostLink = hostLinkOf(call);
  procedure.isMarked = hasAttribute(call, BIND_C_MARK);
  MlirAttribute variadic = attributeOf(call, "var_callee_type");
  procedure.isInLLVMDialect = variadic.ptr;
  if (variadic.ptr)
    importLLVMType(mlirTypeAttrGetValue(variadic), &procedure);
  if (isNamed(call, "gpu.launch_func"))
    procedure.convention = FIRABI_CC_KERNEL;
  return procedure;
}

bool returnsString(MlirType function) {
  return mlirFunctionTypeGetNumResults(function) == 1 &&
         firTypeIsABoxChar(mlirFunctionTypeGetResult(function, 0)) &&
         mlirFunctionTypeGetNumInputs(function) >= 2;
}

static bool isForeignType(MlirType type, unsigned keep) {
  return !isImportable(type) &&
         !((keep & LOWER_LLVM_TYPES) && firTypeIsAnLLVMAggregate(type));
}

bool isKeptType(MlirType type, unsigned keep) {
  if (isForeignType(type, keep))
    return true;
  if (!keep)
    return false;
  if (firTypeIsABoxChar(type) || firTypeIsACharacterProcedureTuple(type))
    return keep & FIRABI_REWRITE_KEEP_CHARACTERS;
  if (mlirTypeIsAComplex(type))
    return keep & FIRABI_REWRITE_KEEP_COMPLEX;
  return (keep & FIRABI_REWRITE_KEEP_RECORDS) &&
         (firTypeIsARecord(type) || firTypeIsASequence(type) ||
          firTypeIsAnLLVMAggregate(type));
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
    if (!procedure->rules->stringLength && hasHiddenLength(arguments[i]))
      arguments[i] = firabiTypeGetPointer(importer->context);
    if (foreign && isCAggregate(arguments[i]))
      return abiFail(error, FIRABI_INVALID,
                     "argument %zu: the registers left for it are unknown, as "
                     "argument %zu has a type with no C equivalent",
                     i + 1, foreign);
    if (isForeignType(type, keep))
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
  if (procedure->rules != abiGetConvention(CONVENTION_GCC_LIBRARY) ||
      isBuiltByGCC(&importer->target->system))
    signature.flags |= procedure->rules->signatureFlags;
  if (procedure->convention)
    signature.convention = procedure->convention;
  if (procedure->isVariadic) {
    signature.flags |= FIRABI_SIGNATURE_VARIADIC;
    signature.numNamed = procedure->numNamed;
  }
  FirabiPlan *plan = NULL;
  if (mapResults(importer, procedure->type, keep, &signature, error) &&
      mapArguments(importer, procedure, keep, arguments, count, error))
    plan = firabiPlanCreate(importer->target, &signature, NULL, 0, error);
  free((void *)arguments);
  return plan;
}
