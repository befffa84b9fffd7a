#include "ImportFortran.h"

#include "Diagnostics.h"
#include "FIRTypes.h"
#include "Inspect.h"
#include "Names.h"

#include <stdlib.h>

static const char *keepSpelling(Arena *arena, MlirType type) {
  char *spelled = spellType(type);
  const char *kept =
      startsWith(spelled, "type(__builtin_c_")
          ? formatIn(arena, "type(%s", spelled + strlen("type(__builtin_"))
          : formatIn(arena, "%s", spelled);
  free(spelled);
  return kept;
}

static SourceType *pointerTo(FortranImporter *importer, const char *spelling,
                             SourceType pointee) {
  return addType(
      importer->arena,
      (SourceType){FORM_POINTER, spelling,
                   .layout = firabiTypeGetPointer(importer->importer->context),
                   .inner = addType(importer->arena, pointee)});
}

/// FIR has one type for all the ranks of an array, and the core one for each.
static const SourceType *nameElement(FortranImporter *importer,
                                     MlirType sequence,
                                     const FirabiType *layout, size_t rank) {
  const FirabiType *element = layout->element;
  if (rank == 1)
    return nameFortranType(importer, firSequenceTypeGetElement(sequence),
                           element);
  return addType(importer->arena,
                 (SourceType){.spelling = "array",
                              .layout = element,
                              .inner = nameElement(importer, sequence, element,
                                                   rank - 1)});
}

static SourceType *nameAnew(FortranImporter *importer, MlirType type,
                            const FirabiType *layout) {
  Arena *arena = importer->arena;
  const char *spelling = keepSpelling(arena, type);
  SourceType *named =
      addType(arena, (SourceType){.spelling = spelling, .layout = layout});
  if (layout->standsForPointer) {
    named->form = FORM_POINTER;
    named->inner =
        addType(arena, (SourceType){strstr(spelling, "funptr") ? FORM_FUNCTION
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
  Declaration *members = allocateIn(arena, layout->numMembers, sizeof *members);
  for (size_t i = 0; i < layout->numMembers; ++i) {
    MlirStringRef name = firRecordTypeGetFieldName(type, i);
    members[i] = (Declaration){
        formatIn(arena, "%.*s", SPELLED(name)),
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
    if (!mapPut(&importer->known, type.ptr, (uintptr_t)layout, named))
      checkMemory(NULL);
  }
  return named;
}

static const SourceType *importData(FortranImporter *importer, MlirType type) {
  Arena *arena = importer->arena;
  if (!type.ptr)
    return addType(arena, (SourceType){FORM_ANY, .spelling = "type(*)"});
  FirabiError error;
  const FirabiType *layout = importType(importer->importer, type, &error);
  if (layout && layout->standsForPointer) {
    const SourceType *record = nameFortranType(importer, type, layout);
    return pointerTo(importer, record->spelling, *record->inner);
  }
  return layout
             ? nameFortranType(importer, type, layout)
             : addType(arena,
                       (SourceType){FORM_UNKNOWN, keepSpelling(arena, type),
                                    .fault = formatIn(arena,
                                                      "cannot be described: %s",
                                                      error.message)});
}

static Place placeOf(Arena *arena, MlirLocation location) {
  location = sourceLocationOf(location);
  if (!location.ptr)
    return (Place){0};
  MlirStringRef file =
      mlirIdentifierStr(mlirLocationFileLineColRangeGetFilename(location));
  return (Place){
      formatIn(arena, "%.*s", SPELLED(file)),
      (unsigned)mlirLocationFileLineColRangeGetStartLine(location),
      (unsigned)mlirLocationFileLineColRangeGetStartColumn(location)};
}

static Declaration declare(Arena *arena, const FlangEntity *entity,
                           const SourceType *type) {
  if (!entity->name.length)
    return (Declaration){"", .type = type};
  return (Declaration){formatIn(arena, "%.*s", SPELLED(entity->name)),
                       placeOf(arena, entity->location), type};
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
      allocateIn(importer->arena, procedure->numDummies, sizeof *members);
  for (size_t i = 0; i < procedure->numDummies; ++i)
    members[i] = declare(importer->arena, &procedure->dummies[i],
                         importDummy(importer, &procedure->dummies[i]));
  return (SourceType){
      FORM_FUNCTION,
      "procedure",
      .inner = procedure->result ? importData(importer, procedure->result->type)
                                 : NULL,
      .members = members,
      .numMembers = procedure->numDummies,
      .hasPrototype = procedure->flags & FLANG_HAS_INTERFACE};
}

/// Fortran 2018, 18.9.1: a common block is a struct of its variables.
static const SourceType *importCommon(FortranImporter *importer,
                                      const FlangEntity *block) {
  Arena *arena = importer->arena;
  Declaration *members = allocateIn(arena, block->numDummies, sizeof *members);
  const FirabiType **fields = (const FirabiType **)allocateIn(
      arena, block->numDummies, sizeof(FirabiType *));
  for (size_t i = 0; i < block->numDummies; ++i) {
    members[i] = declare(arena, &block->dummies[i],
                         importData(importer, block->dummies[i].type));
    fields[i] = members[i].type->layout;
  }
  const FirabiType *layout = firabiTypeGetRecord(
      importer->importer->context, fields, block->numDummies, false, NULL);
  return addType(arena, (SourceType){layout ? FORM_VALUE : FORM_UNKNOWN,
                                     "common block", "cannot be described",
                                     .layout = layout, .members = members,
                                     .numMembers = block->numDummies});
}

Declaration importEntity(FortranImporter *importer, const FlangEntity *entity) {
  return declare(
      importer->arena, entity,
      entity->flags & FLANG_PROCEDURE
          ? addType(importer->arena, importInterface(importer, entity))
      : entity->numDummies ? importCommon(importer, entity)
                           : importData(importer, entity->type));
}
