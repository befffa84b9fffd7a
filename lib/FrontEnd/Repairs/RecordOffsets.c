// flang lays a derived type out twice. Its front end does so for STORAGE_SIZE,
// COMMON, DATA and the runtime's tables, and LLVM does so for the code. The
// front end skips components of no size and assumes its host's pointers, so it
// is given LLVM's answer here. Both must be C's for a BIND(C) type.
#include "Repairs.h"

typedef struct Shape {
  uint64_t alignment;  ///< In LLVM.
  const FirabiType *c; ///< NULL if C has no such type.
} Shape;

static Shape shapeOf(const FirabiType *type) {
  return (Shape){type ? type->plain.alignment : 0, type};
}

/// Its alignment is 0 if the type is unknown, as a vector or a wrong kind is.
static Shape shapeOfElement(Repairer *repairer, FlangComponent *component) {
  FirabiTypeContext *types = repairer->types;
  const FirabiType *pointer = firabiTypeGetPointer(types);
  switch (component->category) {
  case FLANG_INTEGER:
    return shapeOf(
        firabiTypeGetInteger(types, 8 * component->kind, true, NULL));
  case FLANG_REAL:
    return shapeOf(firabiTypeGetReal(types, component->kind, NULL));
  case FLANG_COMPLEX:
    return shapeOf(firabiTypeGetComplex(types, component->kind, NULL));
  case FLANG_CHARACTER:
    return shapeOf(firabiTypeGetCharacter(types, component->kind, NULL));
  case FLANG_PROCEDURE_POINTER:
    component->size = pointer->size;
    return shapeOf(pointer);
  case FLANG_DESCRIPTOR: {
    // An address and then 64-bit words. Its second address, where it has a
    // derived type, comes before one more word.
    uint64_t word =
        firabiTypeGetInteger(types, 64, true, NULL)->plain.alignment;
    uint64_t numAddresses = component->size % 24 ? 2 : 1;
    component->size -= numAddresses * (8 - alignTo(pointer->size, word));
    return (Shape){maxOf(word, pointer->alignment), NULL};
  }
  default: {
    const Shape *known = component->record
                             ? mapGet(&repairer->records, component->record, 0)
                             : NULL;
    return known ? *known : (Shape){0};
  }
  }
}

static const FirabiType *
recordInC(Repairer *repairer, const FlangRecord *record, const Shape *shapes) {
  const FirabiType **fields = (const FirabiType **)allocateIn(
      repairer->task, record->numComponents, sizeof(FirabiType *));
  for (size_t i = 0; i < record->numComponents; ++i) {
    const FirabiType *element = shapes[i].c;
    uint64_t size = record->components[i].size;
    if (!element)
      return NULL;
    fields[i] = size == element->size || isEmpty(element)
                    ? element
                    : firabiTypeGetArray(repairer->types, element,
                                         size / element->size, NULL);
  }
  return firabiTypeGetRecord(repairer->types, fields, record->numComponents,
                             false, NULL);
}

static void layOutAsLLVM(FlangRecord *record, const Shape *shapes) {
  uint64_t end = 0;
  record->alignment = 1;
  for (size_t i = 0; i < record->numComponents; ++i) {
    FlangComponent *component = &record->components[i];
    component->offset = alignTo(end, shapes[i].alignment);
    end = component->offset + component->size;
    record->alignment = maxOf(record->alignment, shapes[i].alignment);
  }
  record->size = alignTo(end, record->alignment);
}

static const char *layOut(FlangRecord *record, void *userData) {
  Repairer *repairer = userData;
  Shape *shapes =
      allocateIn(repairer->task, record->numComponents + 1, sizeof *shapes);
  for (size_t i = 0; i < record->numComponents; ++i)
    if (!(shapes[i] = shapeOfElement(repairer, &record->components[i]))
             .alignment)
      return NULL;
  layOutAsLLVM(record, shapes);
  Shape *own = &shapes[record->numComponents];
  *own = (Shape){record->alignment,
                 record->isBindC ? recordInC(repairer, record, shapes) : NULL};
  if (!mapPut(&repairer->records, record->identity, 0, own))
    checkIn(repairer->task, NULL);
  if (!own->c || isEmpty(own->c))
    return NULL;
  bool agrees = record->size == own->c->size;
  for (size_t i = 0; i < record->numComponents; ++i) {
    agrees &= record->components[i].offset == own->c->fields[i].offset;
    record->components[i].offset = own->c->fields[i].offset;
  }
  record->size = own->c->size;
  // flang then spells the padding out, in a packed struct.
  if (repairer->hooks.hostTriple) {
    own->alignment = record->isCPointer ? own->alignment : 1;
    return NULL;
  }
  return agrees ? NULL
                : formatIn(repairer->task,
                           "C on %s lays this type out differently from flang; "
                           "spell out its padding as components",
                           firabiTargetGetTriple(repairer->target));
}

void layOutRecords(Repairer *repairer) {
  repairer->hooks.layOut = layOut;
  // MLIR gives an f80 ten bytes, so a descriptor or an allocation would be
  // short.
  repairer->hooks.padsX87 = repairer->target->types.layout.x87Size;
  // It pads BIND(C) types for AIX only if it believes that it runs there.
  if (repairer->target->types.layout.recordRules == RULES_AIX)
    repairer->hooks.hostTriple = firabiTargetGetTriple(repairer->target);
}
