#include "CompareWithLLVMLayout.h"

#include "RecordAsLLVMStruct.h"
#include "TargetTypes.h"

static bool canStandInAsField(const FirabiType *field) {
  if (field->system->layout.paddingTravels && isRecord(field) &&
      abiHasSpelledPadding(field))
    return false;
  return field->plain.canStandIn && field->plain.size == field->size &&
         (isAggregate(field) || field->alignment == field->plain.alignment);
}

static PlainLayout ofArray(const FirabiType *array) {
  const FirabiType *element = array->element;
  PlainLayout plain = element->plain;
  plain.size *= array->numMembers;
  plain.hasSameOffsets &=
      array->numMembers < 2 || element->plain.size == element->size;
  plain.canStandIn = canStandInAsField(element);
  return plain;
}

static PlainLayout ofRecord(const FirabiType *record) {
  PlainLayout plain = {0, 1, true, true};
  for (uint64_t i = 0; i < record->numMembers; ++i) {
    Field field = record->fields[i];
    PlainLayout own = field.type->plain;
    uint16_t alignment = record->packed || !own.alignment ? 1 : own.alignment;
    uint64_t offset = alignTo(plain.size, alignment);
    plain.size = offset + own.size;
    plain.alignment = (uint16_t)maxOf(plain.alignment, alignment);
    plain.hasSameOffsets &=
        isEmpty(field.type) || (own.hasSameOffsets && offset == field.offset);
    plain.canStandIn &= canStandInAsField(field.type);
  }
  plain.size = alignTo(plain.size, plain.alignment);
  return plain;
}

void abiFindPlainLayout(FirabiType *type) {
  type->plain = isArray(type) ? ofArray(type) : ofRecord(type);
}
