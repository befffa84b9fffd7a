#include "Shape.h"

#include "FIRTypes.h"
#include "Inspect.h"
#include "Marks.h"

#include <stdlib.h>

Interface interfaceOf(MlirOperation op, MlirModule module) {
  MlirAttribute kinds =
      attributeOf(mlirModuleGetOperation(module), "fir.defaultkind");
  if (isNamed(op, "fir.call"))
    return (Interface){mlirValueGetType(mlirOperationGetOperand(op, 0)),
                       attributeOf(op, ARGUMENTS_MARK), kinds, false,
                       importCall(op).convention};
  return (Interface){
      mlirTypeAttrGetValue(attributeOf(op, "function_type")),
      attributeOf(op, "arg_attrs"), kinds,
      firProcedureFlagsHaveElemental(attributeOf(op, "fir.proc_attrs")),
      importProcedure(op).convention};
}

static bool holdsDescriptor(Map *seen, MlirType type) {
  if (firTypeIsASequence(type))
    return holdsDescriptor(seen, firSequenceTypeGetElement(type));
  if (!firTypeIsARecord(type) || mapGet(seen, type.ptr, 0))
    return firTypeIsADescriptor(type);
  mapPut(seen, type.ptr, 0, type.ptr);
  for (size_t i = 0; i < firRecordTypeGetNumFields(type); ++i)
    if (holdsDescriptor(seen, firRecordTypeGetField(type, i)))
      return true;
  return false;
}

static MlirType pointeeOrSelf(MlirType type) {
  return firTypeIsAnAddress(type) && firTypeGetPointee(type).ptr
             ? firTypeGetPointee(type)
             : type;
}

/// The type of the value behind an argument that has VALUE_MARK.
static MlirType valueTypeOf(MlirType type, MlirAttribute marks) {
  if (!firTypeIsABoxChar(type))
    return pointeeOrSelf(type);
  MlirAttribute length = findIn(marks, LENGTH_MARK);
  return length.ptr && mlirAttributeIsAInteger(length)
             ? firCharacterTypeGet(
                   mlirTypeGetContext(type),
                   firCharacterTypeGetKind(firBoxCharTypeGetElement(type)),
                   mlirIntegerAttrGetValueInt(length))
             : type;
}

/// Its type is NULL after an error.
static FirabiDummy importDummy(Importer *importer, MlirType type,
                               MlirAttribute marks, FirabiError *error) {
  Map seen = {0};
  bool isDescribed = holdsDescriptor(&seen, pointeeOrSelf(type)) ||
                     findIn(marks, DESCRIBED_MARK).ptr;
  mapDestroy(&seen);
  if (isDescribed)
    return (FirabiDummy){firabiTypeGetPointer(importer->context),
                         FIRABI_DUMMY_DESCRIBED};
  unsigned flags = 0;
  if (findIn(marks, "fir.optional").ptr)
    flags |= FIRABI_DUMMY_OPTIONAL;
  if (findIn(marks, "fir.target").ptr)
    flags |= FIRABI_DUMMY_TARGET;
  bool isValue = findIn(marks, VALUE_MARK).ptr;
  if (!isValue && findIn(marks, LENGTH_MARK).ptr)
    return (FirabiDummy){firabiTypeGetCharacterProcedure(importer->context),
                         flags};
  const FirabiType *layout =
      importType(importer, isValue ? valueTypeOf(type, marks) : type, error);
  if (isValue || (layout && !isPointer(layout) && !hasHiddenLength(layout)))
    flags |= FIRABI_DUMMY_VALUE;
  return (FirabiDummy){layout, flags};
}

/// `letter` is 'r' for REAL and 'd' for DOUBLE PRECISION.
static long defaultKindOf(Task *task, const Interface *source, char letter) {
  const char *kind = strchr(
      formatIn(task, "%.*sr4d8", SPELLED(stringOf(source->defaultKinds))),
      letter);
  return kind ? strtol(kind + 1, NULL, 10) : 0;
}

static bool importResult(Task *task, Importer *importer, const Shape *shape,
                         FirabiInterface *procedure, FirabiError *error) {
  const Interface *source = &shape->source;
  if (!mlirFunctionTypeGetNumResults(source->type))
    return true;
  MlirType type = mlirFunctionTypeGetResult(source->type, 0);
  if (mlirTypeIsAIndex(type)) {
    procedure->flags |= FIRABI_INTERFACE_ALTERNATE_RETURNS;
    return true;
  }
  // gfortran -ff2c widens the default REAL, whatever kind that has.
  long real = defaultKindOf(task, source, 'r');
  if (shape->rules == abiGetConvention(CONVENTION_GFORTRAN_F2C) && real != 4) {
    if (mlirTypeIsAF32(type))
      procedure->flags |= FIRABI_INTERFACE_ELEMENTAL;
    if (mlirTypeIsAF64(type) && defaultKindOf(task, source, 'd') != real)
      return abiFail(error, FIRABI_UNSUPPORTED,
                     "with -fdefault-real-8, its result needs "
                     "-fdefault-double-8 too");
  }
  procedure->result =
      firTypeIsASequence(type)
          ? (FirabiDummy){firabiTypeGetPointer(importer->context),
                          FIRABI_DUMMY_DESCRIBED}
          : importDummy(importer, type, (MlirAttribute){0}, error);
  procedure->result.flags &= FIRABI_DUMMY_DESCRIBED;
  return procedure->result.type || abiLocateError(error, "the result");
}

static MlirType spellInteger(MlirContext context, const FirabiType *type,
                             bool isSigned) {
  unsigned bits = 8 * (unsigned)type->size;
  return isSigned ? mlirIntegerTypeGet(context, bits)
                  : mlirIntegerTypeUnsignedGet(context, bits);
}

MlirType addressOfString(MlirType boxchar) {
  return firReferenceTypeGet(firCharacterTypeGet(
      mlirTypeGetContext(boxchar),
      firCharacterTypeGetKind(firBoxCharTypeGetElement(boxchar)), FIR_DYNAMIC));
}

static MlirType spellArgument(const Interface *source, FirabiArgument argument,
                              const FirabiType *layout) {
  MlirContext context = mlirTypeGetContext(source->type);
  if (argument.purpose == FIRABI_PURPOSE_PRESENCE)
    return mlirIntegerTypeGet(context, 1);
  if (argument.purpose == FIRABI_PURPOSE_LENGTH ||
      argument.purpose == FIRABI_PURPOSE_RESULT_LENGTH)
    return spellInteger(context, layout, true);
  if (argument.purpose == FIRABI_PURPOSE_RESULT_ADDRESS &&
      !returnsString(source->type))
    return firReferenceTypeGet(mlirFunctionTypeGetResult(source->type, 0));
  MlirType type =
      mlirFunctionTypeGetInput(source->type, (intptr_t)argument.dummy);
  MlirAttribute marks = elementAt(source->arguments, argument.dummy);
  if (argument.purpose == FIRABI_PURPOSE_VALUE && !firTypeIsABoxChar(type))
    return findIn(marks, VALUE_MARK).ptr ? pointeeOrSelf(type) : type;
  if (argument.purpose == FIRABI_PURPOSE_VALUE)
    return isArray(layout)
               ? firSequenceTypeGet(
                     firCharacterTypeGet(context,
                                         (unsigned)layout->element->size, 1),
                     (int64_t)layout->numMembers)
               : spellInteger(context, layout, false);
  if (firTypeIsABoxChar(type))
    return addressOfString(type);
  return firTypeIsACharacterProcedureTuple(type) ? mlirTupleTypeGetType(type, 0)
                                                 : type;
}

static MlirType spellResult(MlirType source, const FirabiInterface *procedure,
                            const FirabiType *layout) {
  MlirContext context = mlirTypeGetContext(source);
  if (!layout)
    return (MlirType){0};
  if (layout == procedure->result.type)
    return mlirFunctionTypeGetResult(source, 0);
  return procedure->result.type ? mlirF64TypeGet(context)
                                : spellInteger(context, layout, true);
}

const Shape *findShape(Task *task, Importer *importer,
                       const FirabiFortranConvention *rules, Interface source,
                       FirabiError *error) {
  Shape *shape = allocateIn(task, 1, sizeof *shape);
  *shape = (Shape){source, .rules = rules};
  size_t first = 2 * (size_t)returnsString(source.type);
  size_t end = (size_t)mlirFunctionTypeGetNumInputs(source.type);
  bool hasLink =
      end && findIn(elementAt(source.arguments, end - 1), "fir.host_assoc").ptr;
  FirabiDummy *dummies = allocateIn(task, end, sizeof *dummies);
  FirabiInterface procedure = {
      .dummies = dummies,
      .flags = source.isElemental ? FIRABI_INTERFACE_ELEMENTAL : 0,
      .convention = source.convention};
  for (size_t i = first; i + hasLink < end; ++i) {
    FirabiDummy *dummy = &dummies[procedure.numDummies++];
    *dummy = importDummy(importer,
                         mlirFunctionTypeGetInput(source.type, (intptr_t)i),
                         elementAt(source.arguments, i), error);
    if (!dummy->type)
      return abiLocateError(error, "argument %zu", procedure.numDummies);
  }
  size_t room = FIRABI_MAX_FORTRAN_ARGUMENTS(end);
  const FirabiType **layouts =
      (const FirabiType **)allocateIn(task, room, sizeof *layouts);
  shape->arguments = allocateIn(task, room, sizeof *shape->arguments);
  FirabiSignature signature;
  if (!importResult(task, importer, shape, &procedure, error) ||
      !firabiLowerInterface(rules, importer->context, &procedure, layouts,
                            shape->arguments, &signature, error))
    return NULL;

  MlirType *inputs = allocateIn(task, room, sizeof *inputs);
  // Where GCC and clang disagree, it is on these.
  shape->differs = signature.result && isAggregate(signature.result);
  size_t count = 0;
  for (; count < signature.numArguments; ++count) {
    FirabiArgument *argument = &shape->arguments[count];
    if (argument->purpose < FIRABI_PURPOSE_RESULT_ADDRESS)
      argument->dummy += first;
    else
      argument->dummy = argument->purpose == FIRABI_PURPOSE_RESULT_LENGTH;
    inputs[count] = spellArgument(&source, *argument, layouts[count]);
    shape->differs |= isAggregate(layouts[count]);
  }
  if (hasLink) { // It stays last.
    shape->arguments[count] = (FirabiArgument){FIRABI_PURPOSE_ADDRESS, end - 1};
    inputs[count++] = mlirFunctionTypeGetInput(source.type, (intptr_t)end - 1);
  }
  MlirType result = spellResult(source.type, &procedure, signature.result);
  shape->numArguments = count;
  shape->type =
      mlirFunctionTypeGet(mlirTypeGetContext(source.type), (intptr_t)count,
                          inputs, result.ptr != NULL, &result);
  shape->differs |= !mlirTypeEqual(shape->type, source.type);
  return shape;
}

/// flang's runtime has these under their plain names, and a program calls them
/// with no interface. The others that it has are alike in every convention.
static bool isInRuntime(MlirOperation function, const char *name) {
  static const char *const names[] = {"access", "backtrace", "fdate",
                                      "flush",  "getarg",    "getlog",
                                      "hostnm", "secnds",    "srand"};
  if (entryBlockOf(function).ptr || hasAttribute(function, "arg_attrs"))
    return false;
  for (size_t i = 0; i < COUNT_OF(names); ++i)
    if (!strcmp(name, names[i]))
      return true;
  return false;
}

const char *externalName(Task *task, MlirOperation function) {
  MlirStringRef symbol = stringOf(attributeOf(function, "sym_name"));
  if (!hasPrefix(symbol, "_QP") || !isNamed(function, "func.func") ||
      importProcedure(function).rules != abiGetConvention(CONVENTION_FLANG))
    return NULL;
  const char *name = formatIn(task, "%.*s", SPELLED(symbol)) + strlen("_QP");
  return isInRuntime(function, name) ? NULL : name;
}
