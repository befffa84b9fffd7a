#include "ImportFortran.h"

#include "FIRNames.h"
#include "FIRTypes.h"
#include "Inspect.h"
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
