#include "Marks.h"

#include "FIRTypes.h"
#include "ImportSignatures.h"
#include "Inspect.h"

/// Whether it, or a procedure that it takes, has a descriptor anywhere.
static bool involvesDescriptor(const FlangEntity *entity) {
  bool involves = (entity->flags & FLANG_HAS_DESCRIPTOR) ||
                  (entity->result && ((entity->result->flags & FLANG_ARRAY) ||
                                      involvesDescriptor(entity->result)));
  for (size_t i = 0; i < entity->numDummies; ++i)
    involves |= involvesDescriptor(&entity->dummies[i]);
  return involves && !(entity->flags & FLANG_BIND_C);
}

/// Adds to `own`, which may be null.
static MlirAttribute markDummy(Task *task, const FlangEntity *dummy,
                               MlirType type, MlirAttribute own) {
  MlirContext context = mlirTypeGetContext(type);
  unsigned flags = dummy->flags;
  bool isValue = flags & FLANG_VALUE;
  bool isProcedure = flags & FLANG_PROCEDURE;
  MlirAttribute unit = mlirUnitAttrGet(context);
  const struct {
    bool applies;
    const char *name;
    MlirAttribute value;
  } marks[] = {
      {isValue &&
           (flags & (FLANG_OPTIONAL | FLANG_TEXT | FLANG_ARRAY) ||
            firTypeIsARecord(firTypeIsAnAddress(type) ? firTypeGetPointee(type)
                                                      : type)),
       VALUE_MARK, unit},
      {flags & FLANG_OPTIONAL, "fir.optional", unit},
      {flags & FLANG_TARGET, "fir.target", unit},
      {isProcedure && involvesDescriptor(dummy), DESCRIBED_MARK, unit},
      {(isValue || isProcedure) && (flags & FLANG_TEXT) && dummy->length >= 0 &&
           !(flags & FLANG_ARRAY),
       LENGTH_MARK,
       mlirIntegerAttrGet(mlirIntegerTypeGet(context, 64), dummy->length)}};
  intptr_t count = own.ptr ? mlirDictionaryAttrGetNumElements(own) : 0;
  MlirNamedAttribute *list =
      allocateIn(task, (size_t)count + COUNT_OF(marks), sizeof *list);
  for (intptr_t i = 0; i < count; ++i)
    list[i] = mlirDictionaryAttrGetElement(own, i);
  for (size_t i = 0; i < COUNT_OF(marks); ++i)
    if (marks[i].applies && !findIn(own, marks[i].name).ptr)
      list[count++] = (MlirNamedAttribute){
          mlirIdentifierGet(context, str(marks[i].name)), marks[i].value};
  return mlirDictionaryAttrGet(context, count, list);
}

static void markDummies(Task *task, MlirOperation op,
                        const FlangEntity *procedure) {
  bool isCall = isNamed(op, "fir.call");
  MlirType type = isCall
                      ? mlirValueGetType(mlirOperationGetOperand(op, 0))
                      : mlirTypeAttrGetValue(attributeOf(op, "function_type"));
  const char *name = isCall ? ARGUMENTS_MARK : "arg_attrs";
  size_t count = (size_t)mlirFunctionTypeGetNumInputs(type);
  size_t next = 2 * (size_t)returnsString(type);
  MlirAttribute *list = allocateIn(task, count, sizeof *list);
  for (size_t i = 0; i < count; ++i)
    list[i] = markDummy(task, &(FlangEntity){0}, type,
                        elementAt(attributeOf(op, name), i));
  for (size_t i = 0; i < procedure->numDummies; ++i) {
    if (!procedure->dummies[i].name.length) // An alternate return.
      continue;
    if (next >= count) // The declaration comes from a call that disagrees.
      return;
    list[next] =
        markDummy(task, &procedure->dummies[i],
                  mlirFunctionTypeGetInput(type, (intptr_t)next), list[next]);
    ++next;
  }
  if (count)
    mlirOperationSetAttributeByName(
        op, str(name),
        mlirArrayAttrGet(mlirTypeGetContext(type), (intptr_t)count, list));
}

static void markIf(bool applies, MlirOperation op, const char *name) {
  if (applies)
    mlirOperationSetDiscardableAttributeByName(
        op, str(name), mlirUnitAttrGet(mlirOperationGetContext(op)));
}

static void describe(MlirOperation op, const FlangEntity *entity,
                     void *userData) {
  Repairer *repairer = userData;
  unsigned tags = entity->flags / FLANG_FIRST_TAG;
  bool isCall = isNamed(op, "fir.call");
  bool isGlobal = isNamed(op, "fir.global");
  markIf(!isCall && tags >> TAG_EXPORT & 1, op, EXPORT_MARK);
  markIf(!isCall && tags >> TAG_IMPORT & 1, op, IMPORT_MARK);
  if (!isGlobal && conventionOf(entity) &&
      repairer->target->spec.hasX86Conventions)
    mlirOperationSetDiscardableAttributeByName(
        op, str("CConv"),
        spellConvention(mlirOperationGetContext(op), conventionOf(entity)));
  if (!repairer->marksInterfaces)
    return;
  if (!isCall)
    markIf(true, mlirOperationGetParentOperation(op), INTERFACES_MARK);
  if (entity->flags & FLANG_BIND_C)
    markIf(isGlobal, op, BIND_C_MARK);
  else if (!isGlobal && entity->flags & FLANG_HAS_INTERFACE)
    markDummies(repairer->task, op, entity);
}

void markOperations(Repairer *repairer) { repairer->hooks.describe = describe; }

void warnUnlessMarked(Task *task, MlirModule module) {
  MlirOperation op = mlirModuleGetOperation(module);
  if (hasAttribute(op, "llvm.ident") && !hasAttribute(op, INTERFACES_MARK))
    tellAt(
        task, SEVERITY_WARNING, (Place){0},
        "this FIR does not say which strings, records and OPTIONAL arguments "
        "have VALUE, so none is taken to; write it with firabi-flang -fc1 "
        "-emit-fir and the same convention");
}
