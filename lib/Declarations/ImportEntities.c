#include "ImportEntities.h"

#include "Files.h"
#include "Inspect.h"
#include "Marks.h"
#include "PlanInfo.h"
#include "firabi/Placement.h"

static const char *keep(Task *task, MlirStringRef text) {
  return formatIn(task, "%.*s", SPELLED(text));
}

static Place placeOfEntity(EntityImporter *importer,
                           const FlangEntity *entity) {
  if (!entity->file) // Blank COMMON has no name.
    return entity->numDummies ? placeOfEntity(importer, entity->dummies)
                              : (Place){0};
  const char *file = mapGet(&importer->known, entity->file, 0);
  if (!file) {
    file =
        strcmp(absolutePath(importer->task, entity->file), importer->absolute)
            ? pathWithin(importer->task, importer->here, entity->file)
            : importer->given;
    remember(importer->task, &importer->known, entity->file, 0, file);
  }
  return (Place){file, entity->line, entity->column};
}

static Declaration declare(EntityImporter *importer, const FlangEntity *entity,
                           const SourceType *type) {
  return (Declaration){keep(importer->task, entity->name),
                       placeOfEntity(importer, entity), .type = type};
}

static SourceType *pointerTo(EntityImporter *importer, const char *spelling,
                             SourceType pointee) {
  return addType(importer->task,
                 (SourceType){FORM_POINTER, spelling,
                              .layout = firabiTypeGetPointer(importer->types),
                              .inner = addType(importer->task, pointee)});
}

static SourceType *described(Task *task, SourceType type, const char *cause) {
  if (!type.layout)
    type =
        (SourceType){FORM_UNKNOWN, type.spelling,
                     .fault = formatIn(task, "cannot be described: %s", cause)};
  return addType(task, type);
}

static const SourceType *importData(EntityImporter *importer,
                                    const FlangEntity *entity);

/// Fortran 2018, 18.9.1: a COMMON block too is a struct of its variables.
static const SourceType *importRecord(EntityImporter *importer,
                                      const FlangEntity *record) {
  Task *task = importer->task;
  size_t count = record->numDummies;
  bool isCommon = record->flags & FLANG_COMMON;
  const char *name = keep(task, record->name);
  SourceType type = {.spelling = isCommon ? "common block"
                                          : formatIn(task, "type(%s)", name),
                     .name = isCommon ? NULL : name,
                     .numMembers = count};
  Declaration *members = allocateIn(task, count, sizeof *members);
  const FirabiType **fields =
      (const FirabiType **)allocateIn(task, count, sizeof(FirabiType *));
  for (size_t i = 0; i < count; ++i) {
    members[i] = declare(importer, &record->dummies[i],
                         importData(importer, &record->dummies[i]));
    if (!(fields[i] = members[i].type->layout))
      return described(
          task, type,
          formatIn(task, "C has nothing like its part '%s'", members[i].name));
  }
  FirabiError error;
  const FirabiType *layout =
      firabiTypeGetRecord(importer->types, fields, count, false, &error);
  bool isAsC = layout && (isCommon || layout->size >= record->size);
  for (size_t i = 0; isAsC && i < count; ++i)
    isAsC = layout->fields[i].offset == record->dummies[i].offset;
  type.members = members;
  type.layout = isAsC ? layout : NULL;
  return described(task, type,
                   layout ? "it is not laid out as a C struct" : error.message);
}

static const SourceType *importDerived(EntityImporter *importer,
                                       const FlangEntity *record) {
  const SourceType *type = mapGet(&importer->known, record, 0);
  if (type)
    return type;
  if (mlirStringRefEqual(record->name, str("__builtin_c_ptr")))
    type = pointerTo(importer, "type(c_ptr)",
                     (SourceType){FORM_ANY, .spelling = "anything"});
  else if (mlirStringRefEqual(record->name, str("__builtin_c_funptr")))
    type = pointerTo(importer, "type(c_funptr)",
                     (SourceType){FORM_FUNCTION, .spelling = "anything"});
  else
    type = importRecord(importer, record);
  remember(importer->task, &importer->known, record, 0, type);
  return type;
}

static SourceType *importIntrinsic(EntityImporter *importer,
                                   FlangTypeCategory category, unsigned kind,
                                   const char *statement) {
  static const char *const names[] = {
      "", "integer", "unsigned", "real", "complex", "character", "logical"};
  FirabiTypeContext *types = importer->types;
  FirabiError error;
  SourceType type = {
      .spelling = formatIn(importer->task, "%s(%u)", names[category], kind),
      .statement = statement};
  if (category <= FLANG_UNSIGNED_TYPE)
    type.layout = firabiTypeGetInteger(types, 8 * kind,
                                       category == FLANG_INTEGER_TYPE, &error);
  else
    type.layout = (category == FLANG_REAL_TYPE      ? firabiTypeGetReal
                   : category == FLANG_COMPLEX_TYPE ? firabiTypeGetComplex
                   : category == FLANG_LOGICAL_TYPE
                       ? firabiTypeGetLogical
                       : firabiTypeGetCharacter)(types, kind, &error);
  if (category == FLANG_COMPLEX_TYPE)
    type.inner = importIntrinsic(importer, FLANG_REAL_TYPE, kind, statement);
  return described(importer->task, type, error.message);
}

/// One element, and of a string one character.
static const SourceType *importElement(EntityImporter *importer,
                                       const FlangEntity *entity) {
  Task *task = importer->task;
  if (entity->flags & FLANG_PROCEDURE)
    return pointerTo(importer, "procedure",
                     (SourceType){FORM_FUNCTION, .spelling = "anything"});
  if (entity->flags & FLANG_DESCRIBED)
    return addType(task,
                   (SourceType){FORM_DESCRIPTOR, .spelling = "descriptor"});
  if (entity->record)
    return importDerived(importer, entity->record);
  if (!entity->kind)
    return addType(task, (SourceType){FORM_ANY, .spelling = "type(*)"});
  return importIntrinsic(importer, entity->category, entity->kind,
                         keep(task, entity->statement));
}

static const SourceType *arrayOf(EntityImporter *importer,
                                 const SourceType *element, int64_t length) {
  FirabiError error = {.message = "its size is not constant"};
  if (!element->layout)
    return element;
  return described(
      importer->task,
      (SourceType){.spelling = "array",
                   .layout = length < 0 ? NULL
                                        : firabiTypeGetArray(
                                              importer->types, element->layout,
                                              (uint64_t)length, &error),
                   .inner = element},
      error.message);
}

/// The first extent varies fastest, so it makes the innermost array.
static const SourceType *importData(EntityImporter *importer,
                                    const FlangEntity *entity) {
  const SourceType *type = importElement(importer, entity);
  if (type->form == FORM_VALUE && (entity->flags & FLANG_TEXT) &&
      entity->length != 1)
    type = arrayOf(importer, type, entity->length);
  for (size_t i = 0; i < entity->rank; ++i)
    type = arrayOf(importer, type, entity->extents[i]);
  return type;
}

static SourceType importProcedureType(EntityImporter *importer,
                                      const FlangEntity *procedure);

static SourceType *referenceTo(EntityImporter *importer,
                               const SourceType *referent) {
  SourceType *pointer = pointerTo(importer, referent->spelling, *referent);
  pointer->isReference = true;
  return pointer;
}

static const SourceType *importAddress(EntityImporter *importer,
                                       const FlangEntity *dummy, bool isBindC) {
  Task *task = importer->task;
  unsigned flags = dummy->flags;
  if (flags & FLANG_PROCEDURE) {
    const SourceType *pointer =
        pointerTo(importer, "procedure", importProcedureType(importer, dummy));
    return flags & FLANG_POINTER ? referenceTo(importer, pointer) : pointer;
  }
  // Fortran 2018, 18.3.6.
  if (isBindC && (flags & FLANG_ASSUMED_LENGTH))
    flags |= FLANG_DESCRIBED;
  SourceType *pointer = referenceTo(
      importer, importElement(importer, flags == dummy->flags
                                            ? dummy
                                            : &(FlangEntity){.flags = flags}));
  bool isString = (flags & FLANG_TEXT) && dummy->length != 1;
  pointer->isSequence = isString || (flags & FLANG_ARRAY);
  pointer->isConst = flags & FLANG_INTENT_IN;
  if (!isString && !(flags & FLANG_DESCRIBED) && dummy->rank) {
    pointer->rank = dummy->rank;
    pointer->extents = memcpy(allocateIn(task, dummy->rank, sizeof(int64_t)),
                              dummy->extents, dummy->rank * sizeof(int64_t));
  }
  return pointer;
}

static bool hasLength(const FlangEntity *entity) {
  const FlangEntity *data = entity->result ? entity->result : entity;
  unsigned unlike = FLANG_DESCRIBED | FLANG_POINTER | FLANG_PERCENT_REF;
  return (entity->flags & FLANG_TEXT) &&
         !((entity->flags | data->flags) & unlike) &&
         !(entity->result && (data->flags & FLANG_ARRAY));
}

/// `value` is its type with VALUE, or that of a result; else NULL.
static FirabiDummy describeDummy(const EntityImporter *importer,
                                 const FlangEntity *entity,
                                 const SourceType *value) {
  unsigned flags = entity->flags;
  FirabiDummy dummy = {firabiTypeGetPointer(importer->types),
                       (flags & FLANG_OPTIONAL ? FIRABI_DUMMY_OPTIONAL : 0U) |
                           (flags & FLANG_TARGET ? FIRABI_DUMMY_TARGET : 0U)};
  if (flags & FLANG_DESCRIBED) {
    dummy.flags |= FIRABI_DUMMY_DESCRIBED;
  } else if (value && value->layout) {
    dummy.type = value->layout;
    dummy.flags |= FIRABI_DUMMY_VALUE;
  } else if (hasLength(entity)) {
    dummy.type =
        (flags & FLANG_PROCEDURE ? firabiTypeGetCharacterProcedure
                                 : firabiTypeGetBoxChar)(importer->types);
  }
  return dummy;
}

static FirabiDummy describeResult(const EntityImporter *importer,
                                  const FlangEntity *result,
                                  const SourceType *type) {
  bool isOne = !(result->flags & FLANG_ARRAY);
  FirabiDummy dummy =
      describeDummy(importer, result, hasLength(result) ? NULL : type);
  dummy.flags = isOne && (type->layout || hasLength(result))
                    ? dummy.flags & FIRABI_DUMMY_DESCRIBED
                    : FIRABI_DUMMY_DESCRIBED;
  if (dummy.flags)
    dummy.type = firabiTypeGetPointer(importer->types);
  return dummy;
}

/// Of a number that the source does not show, or that a convention retypes.
static const SourceType *importHidden(EntityImporter *importer,
                                      const FirabiType *layout, Hidden sort) {
  if (isArray(layout))
    return arrayOf(importer, importHidden(importer, layout->element, sort),
                   (int64_t)layout->numMembers);
  SourceType *type = importIntrinsic(
      importer, isReal(layout) ? FLANG_REAL_TYPE : FLANG_INTEGER_TYPE,
      (unsigned)layout->size, sort == HIDDEN_INDEX ? "c_size_t" : NULL);
  type->layout = layout;
  return type;
}

/// flang's character function returns its first two arguments. No caller needs
/// them, but where they come back in memory, a caller must offer that.
static const SourceType *importStringResult(EntityImporter *importer,
                                            const FirabiSignature *signature) {
  FirabiSignature alone = {signature->result, .flags = signature->flags};
  FirabiPlan *plan = firabiPlanCreate(importer->target, &alone, NULL, 0, NULL);
  FirabiPlacement *placement = plan ? firabiPlacementCreate(plan, NULL) : NULL;
  const FirabiSlot *slot =
      placement ? firabiPlacementGetSlot(placement, plan->values->pieces, 0)
                : NULL;
  const FirabiType *fields[] = {firabiTypeGetPointer(importer->types),
                                firabiTypeGetIndex(importer->types)};
  SourceType type = {.spelling = "a string's address and length",
                     .layout =
                         firabiTypeGetRecord(importer->types, fields,
                                             COUNT_OF(fields), false, NULL),
                     .isStringResult = true};
  type.mayBeIgnored = !slot || !firabiSlotHoldsAddress(slot);
  firabiPlacementDestroy(placement);
  firabiPlanDestroy(plan);
  return addType(importer->task, type);
}

static const SourceType *retypeResult(EntityImporter *importer,
                                      const SourceType *own,
                                      const FirabiSignature *signature) {
  const FirabiType *layout = signature->result;
  return !layout                   ? NULL
         : hasHiddenLength(layout) ? importStringResult(importer, signature)
         : own && own->layout == layout
             ? own
             : importHidden(importer, layout,
                            importer->choice.rules->alternateReturn);
}

static Declaration importArgument(EntityImporter *importer,
                                  const FlangEntity *dummy,
                                  FirabiPurpose purpose,
                                  const FirabiType *layout) {
  const SourceType *type = NULL;
  if (purpose == FIRABI_PURPOSE_ADDRESS) {
    type = importAddress(importer, dummy, !layout);
  } else if (purpose == FIRABI_PURPOSE_RESULT_ADDRESS) {
    type = importAddress(importer, dummy, false);
  } else if (purpose == FIRABI_PURPOSE_VALUE) {
    type = importData(importer, dummy);
    type = !layout || type->layout == layout
               ? type
               : importHidden(importer, layout, HIDDEN_NONE);
  } else {
    const FirabiFortranConvention *rules = importer->choice.rules;
    type = importHidden(importer, layout,
                        dummy->flags & FLANG_PROCEDURE ? rules->procedureLength
                                                       : rules->stringLength);
  }
  Declaration argument = declare(importer, dummy, type);
  argument.purpose = purpose;
  argument.isGiven = dummy->flags & FLANG_FUNLOC;
  return argument;
}

/// Gives `function` what the convention makes of a procedure without BIND(C).
static void lowerProcedure(EntityImporter *importer,
                           const FlangEntity *procedure, SourceType *function) {
  Task *task = importer->task;
  size_t count = procedure->numDummies;
  FirabiDummy *dummies = allocateIn(task, count, sizeof *dummies);
  size_t *positions = allocateIn(task, count, sizeof *positions);
  FirabiInterface interface = {.dummies = dummies,
                               .convention = function->convention};
  for (size_t i = 0; i < count; ++i) {
    const FlangEntity *dummy = &procedure->dummies[i];
    if (!dummy->name.length) {
      interface.flags |= FIRABI_INTERFACE_ALTERNATE_RETURNS;
      continue;
    }
    positions[interface.numDummies] = i;
    dummies[interface.numDummies++] = describeDummy(
        importer, dummy,
        dummy->flags & FLANG_VALUE ? importData(importer, dummy) : NULL);
  }
  if (procedure->result)
    interface.result =
        describeResult(importer, procedure->result, function->inner);
  // gfortran -ff2c widens the default REAL, whatever kind that has.
  if ((procedure->flags & FLANG_ELEMENTAL) ||
      (importer->hasWideReals && interface.result.type &&
       isReal(interface.result.type)))
    interface.flags |= FIRABI_INTERFACE_ELEMENTAL;
  size_t room = FIRABI_MAX_FORTRAN_ARGUMENTS(count);
  const FirabiType **layouts =
      (const FirabiType **)allocateIn(task, room, sizeof(FirabiType *));
  FirabiArgument *arguments = allocateIn(task, room, sizeof *arguments);
  FirabiSignature signature;
  FirabiError error;
  if (!firabiLowerInterface(importer->choice.rules, importer->types, &interface,
                            layouts, arguments, &signature, &error)) {
    function->fault = formatIn(task, "has no C form by %s's convention: %s",
                               importer->choice.rules->name, error.message);
    return;
  }
  Declaration *members =
      allocateIn(task, signature.numArguments, sizeof *members);
  for (size_t i = 0; i < signature.numArguments; ++i) {
    FirabiPurpose purpose = arguments[i].purpose;
    bool isResult =
        procedure->result && purpose >= FIRABI_PURPOSE_RESULT_ADDRESS;
    size_t position = isResult ? 0 : positions[arguments[i].dummy];
    members[i] = importArgument(
        importer, isResult ? procedure->result : &procedure->dummies[position],
        purpose, layouts[i]);
    members[i].number = isResult ? 0 : position + 1;
  }
  function->inner = retypeResult(importer, function->inner, &signature);
  function->hasHiddenResult = !procedure->result;
  function->members = members;
  function->numMembers = signature.numArguments;
  // C's side may be GCC's too, so clang's rules stand for both.
  function->signatureFlags = signature.flags & ~(unsigned)FIRABI_SIGNATURE_GCC;
}

static SourceType importProcedureType(EntityImporter *importer,
                                      const FlangEntity *procedure) {
  SourceType function = {
      FORM_FUNCTION, "procedure",
      .inner =
          procedure->result ? importData(importer, procedure->result) : NULL,
      .convention = importer->target->spec.hasX86Conventions
                        ? conventionOf(procedure)
                        : FIRABI_CC_C,
      .hasPrototype = procedure->flags & (FLANG_HAS_INTERFACE | FLANG_CALL)};
  if (!function.hasPrototype)
    return function;
  if (!(procedure->flags & FLANG_BIND_C)) {
    lowerProcedure(importer, procedure, &function);
    return function;
  }
  Declaration *members =
      allocateIn(importer->task, procedure->numDummies, sizeof *members);
  for (size_t i = 0; i < procedure->numDummies; ++i) {
    const FlangEntity *dummy = &procedure->dummies[i];
    members[i] =
        importArgument(importer, dummy,
                       dummy->flags & FLANG_VALUE ? FIRABI_PURPOSE_VALUE
                                                  : FIRABI_PURPOSE_ADDRESS,
                       NULL);
    members[i].number = i + 1;
  }
  function.members = members;
  function.numMembers = procedure->numDummies;
  return function;
}

Declaration importEntity(EntityImporter *importer, const FlangEntity *entity) {
  unsigned flags = entity->flags;
  return declare(
      importer, entity,
      flags & FLANG_PROCEDURE
          ? addType(importer->task, importProcedureType(importer, entity))
      : flags & (FLANG_COMMON | FLANG_DERIVED_TYPE)
          ? importRecord(importer, entity)
      : flags & FLANG_CONSTANT ? importElement(importer, entity)
                               : importData(importer, entity));
}
