#include "ImportFortran.h"

#include "FIRNames.h"
#include "FIRTypes.h"
#include "Inspect.h"
#include "Locations.h"
#include "Marks.h"
#include "Names.h"

static bool isBuiltin(MlirType type, const char *name) {
  return firTypeIsARecord(type) &&
         mlirStringRefEqual(
             firDemangle(mlirTypeGetContext(type), firRecordTypeGetName(type))
                 .name,
             str(name));
}

static const char *keepSpelling(Task *task, MlirType type) {
  return isBuiltin(type, "__builtin_c_ptr")      ? "type(c_ptr)"
         : isBuiltin(type, "__builtin_c_funptr") ? "type(c_funptr)"
         : isBuiltin(type, "__builtin_c_devptr") ? "type(c_devptr)"
                                                 : spellType(task, type);
}

static SourceType *pointerTo(FortranImporter *importer, const char *spelling,
                             SourceType pointee) {
  return addType(
      importer->task,
      (SourceType){FORM_POINTER, spelling,
                   .layout = firabiTypeGetPointer(importer->importer->context),
                   .inner = addType(importer->task, pointee)});
}

/// FIR has one type for all the ranks of an array, and the core one for each.
static const SourceType *nameElement(FortranImporter *importer,
                                     MlirType sequence,
                                     const FirabiType *layout, size_t rank) {
  const FirabiType *element = layout->element;
  if (rank == 1)
    return nameFortranType(importer, firSequenceTypeGetElement(sequence),
                           element);
  return addType(importer->task,
                 (SourceType){.spelling = "array",
                              .layout = element,
                              .inner = nameElement(importer, sequence, element,
                                                   rank - 1)});
}

static SourceType *nameAnew(FortranImporter *importer, MlirType type,
                            const FirabiType *layout) {
  Task *task = importer->task;
  const char *spelling = keepSpelling(task, type);
  SourceType *named =
      addType(task, (SourceType){.spelling = spelling, .layout = layout});
  if (layout->standsForPointer) {
    named->form = FORM_POINTER;
    named->inner = addType(
        task, (SourceType){isBuiltin(type, "__builtin_c_funptr") ? FORM_FUNCTION
                                                                 : FORM_ANY,
                           .spelling = "anything"});
  }
  if (firTypeIsASequence(type))
    named->inner =
        nameElement(importer, type, layout, firSequenceTypeGetRank(type));
  else if (mlirTypeIsAComplex(type))
    named->inner = nameFortranType(
        importer, mlirComplexTypeGetElementType(type), layout->element);
  if (!firTypeIsARecord(type))
    return named;
  Declaration *members = allocateIn(task, layout->numMembers, sizeof *members);
  for (size_t i = 0; i < layout->numMembers; ++i) {
    MlirStringRef name = firRecordTypeGetFieldName(type, i);
    members[i] = (Declaration){
        formatIn(task, "%.*s", SPELLED(name)),
        .type = nameFortranType(importer, firRecordTypeGetField(type, i),
                                layout->fields[i].type)};
  }
  named->members = members;
  named->numMembers = layout->numMembers;
  return named;
}

const SourceType *nameFortranType(FortranImporter *importer, MlirType type,
                                  const FirabiType *layout) {
  const SourceType *named =
      mapGet(&importer->known, type.ptr, (uintptr_t)layout);
  if (!named) {
    named = nameAnew(importer, type, layout);
    remember(importer->task, &importer->known, type.ptr, (uintptr_t)layout,
             named);
  }
  return named;
}

static const SourceType *importData(FortranImporter *importer, MlirType type) {
  Task *task = importer->task;
  if (!type.ptr)
    return addType(task, (SourceType){FORM_ANY, .spelling = "type(*)"});
  FirabiError error;
  const FirabiType *layout = importType(importer->importer, type, &error);
  if (layout && layout->standsForPointer) {
    const SourceType *record = nameFortranType(importer, type, layout);
    return pointerTo(importer, record->spelling, *record->inner);
  }
  return layout ? nameFortranType(importer, type, layout)
                : addType(task,
                          (SourceType){
                              FORM_UNKNOWN, keepSpelling(task, type),
                              .fault = formatIn(task, "cannot be described: %s",
                                                error.message)});
}

static Declaration declare(Task *task, const FlangEntity *entity,
                           const SourceType *type) {
  if (!entity->name.length)
    return (Declaration){"", .type = type};
  return (Declaration){formatIn(task, "%.*s", SPELLED(entity->name)),
                       placeOfLocation(task, entity->location), type};
}

static SourceType importInterface(FortranImporter *importer,
                                  const FlangEntity *procedure);

static SourceType *referenceTo(FortranImporter *importer,
                               const SourceType *referent, bool isSequence) {
  SourceType *pointer = pointerTo(importer, referent->spelling, *referent);
  pointer->isReference = true;
  pointer->isSequence = isSequence;
  return pointer;
}

/// Fortran 2018, 18.3.6.
static const SourceType *importDummy(FortranImporter *importer,
                                     const FlangEntity *dummy) {
  if (dummy->flags & FLANG_PROCEDURE) {
    const SourceType *pointer =
        pointerTo(importer, "procedure", importInterface(importer, dummy));
    return dummy->flags & FLANG_POINTER ? referenceTo(importer, pointer, false)
                                        : pointer;
  }
  if (dummy->flags & FLANG_DESCRIBED)
    return pointerTo(importer, "descriptor",
                     (SourceType){FORM_DESCRIPTOR, .spelling = "descriptor"});
  const SourceType *data = importData(importer, dummy->type);
  return dummy->flags & FLANG_VALUE
             ? data
             : referenceTo(importer, data, dummy->flags & FLANG_ARRAY);
}

static SourceType importInterface(FortranImporter *importer,
                                  const FlangEntity *procedure) {
  Declaration *members =
      allocateIn(importer->task, procedure->numDummies, sizeof *members);
  for (size_t i = 0; i < procedure->numDummies; ++i)
    members[i] = declare(importer->task, &procedure->dummies[i],
                         importDummy(importer, &procedure->dummies[i]));
  return (SourceType){
      FORM_FUNCTION,
      "procedure",
      .inner = procedure->result ? importData(importer, procedure->result->type)
                                 : NULL,
      .members = members,
      .numMembers = procedure->numDummies,
      .convention = conventionOf(procedure),
      .hasPrototype = procedure->flags & FLANG_HAS_INTERFACE};
}

/// Fortran 2018, 18.9.1: a common block is a struct of its variables.
static const SourceType *importCommon(FortranImporter *importer,
                                      const FlangEntity *block) {
  Task *task = importer->task;
  Declaration *members = allocateIn(task, block->numDummies, sizeof *members);
  const FirabiType **fields = (const FirabiType **)allocateIn(
      task, block->numDummies, sizeof(FirabiType *));
  for (size_t i = 0; i < block->numDummies; ++i) {
    members[i] = declare(task, &block->dummies[i],
                         importData(importer, block->dummies[i].type));
    fields[i] = members[i].type->layout;
  }
  const FirabiType *layout = firabiTypeGetRecord(
      importer->importer->context, fields, block->numDummies, false, NULL);
  return addType(task, (SourceType){layout ? FORM_VALUE : FORM_UNKNOWN,
                                    "common block", "cannot be described",
                                    .layout = layout, .members = members,
                                    .numMembers = block->numDummies});
}

Declaration importEntity(FortranImporter *importer, const FlangEntity *entity) {
  return declare(
      importer->task, entity,
      entity->flags & FLANG_PROCEDURE
          ? addType(importer->task, importInterface(importer, entity))
      : entity->numDummies ? importCommon(importer, entity)
                           : importData(importer, entity->type));
}
