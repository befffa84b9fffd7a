// System V's rules ("Aggregates and Unions" and "Bit-Fields" in each psABI),
// AIX's power alignment, Microsoft's rules, and GCC's imitation of those.
#include "CRecordLayout.h"

static bool isPackedField(const RecordLayout *layout,
                          const FirabiField *field) {
  return layout->isPacked || (field->flags & FIRABI_FIELD_PACKED);
}

static unsigned capped(const RecordLayout *layout, uint64_t alignment) {
  return (unsigned)(layout->pack ? minOf(alignment, layout->pack) : alignment);
}

static void alignRecord(RecordLayout *layout, uint64_t alignment) {
  layout->alignment = (unsigned)maxOf(layout->alignment, alignment);
}

/// Takes whole bytes, after all others or over them.
static uint64_t takeBytes(RecordLayout *layout, uint64_t size,
                          uint64_t alignment) {
  uint64_t start = layout->isUnion ? 0 : alignTo(layout->end, 8 * alignment);
  layout->end = maxOf(layout->end, start + 8 * size);
  layout->bitsLeft = layout->unitSize = 0;
  return start;
}

/// Under MSVC an attribute makes an alignment required, and no packing lowers
/// it.
static unsigned requiredAlignmentOf(const RecordLayout *layout,
                                    const FirabiField *field) {
  const FirabiType *type = field->type;
  if (layout->typedefs.whole)
    return (unsigned)maxOf(maxOf(field->alignment, layout->typedefs.whole),
                           type->requiredAlignment);
  return (unsigned)maxOf(field->alignment, type->isMarkedAligned
                                               ? type->alignment
                                               : type->requiredAlignment);
}

/// MSVC looks through the typedefs of the whole.
static unsigned typeAlignmentOf(const RecordLayout *layout,
                                const FirabiField *field) {
  unsigned given = layout->rules == RULES_MICROSOFT ? layout->typedefs.element
                                                    : layout->typedefs.whole;
  return given ? given : field->type->alignment;
}

static unsigned naturalAlignmentOf(const RecordLayout *layout,
                                   const FirabiField *field) {
  const FirabiType *scalar = field->type;
  while (isArray(scalar))
    scalar = scalar->element;
  bool isRaised = layout->rules == RULES_MS_STRUCT && isScalar(scalar) &&
                  !isPointer(scalar) &&
                  !(field->flags & FIRABI_FIELD_FLEXIBLE) &&
                  isPowerOfTwo(scalar->size);
  return (unsigned)maxOf(typeAlignmentOf(layout, field),
                         isRaised ? scalar->size : 1);
}

static unsigned alignmentOf(const RecordLayout *layout,
                            const FirabiField *field) {
  unsigned natural =
      isPackedField(layout, field) ? 1 : naturalAlignmentOf(layout, field);
  return layout->rules == RULES_MICROSOFT
             ? (unsigned)maxOf(capped(layout, natural),
                               requiredAlignmentOf(layout, field))
             : capped(layout, maxOf(natural, field->alignment));
}

static uint64_t layOutOrdinaryField(RecordLayout *layout,
                                    const FirabiField *field) {
  unsigned alignment = alignmentOf(layout, field);
  alignRecord(layout, alignment);
  layout->requiredAlignment = (unsigned)maxOf(
      layout->requiredAlignment, requiredAlignmentOf(layout, field));
  if (layout->isUnion || !layout->hasField)
    layout->leadsWithDouble |=
        field->type->leadsWithDouble && !layout->typedefs.whole &&
        !isPackedField(layout, field) && capped(layout, 8) == 8;
  return takeBytes(layout, field->type->size, alignment);
}

/// AIX keeps every bit-field in an int, or in a long long if it must.
static unsigned unitSizeOf(const RecordLayout *layout,
                           const FirabiField *field) {
  unsigned size = (unsigned)field->type->size;
  if (layout->rules != RULES_AIX)
    return size;
  return size < 4 || (layout->target->pointerSize == 4 && field->width <= 32)
             ? 4
             : size;
}

/// A bit-field takes the next free bits, unless it would then cross the end of
/// an aligned unit of its type. A packed one may cross.
static uint64_t layOutSystemVBits(RecordLayout *layout,
                                  const FirabiField *field) {
  const Layout *target = layout->target;
  uint64_t unit = unitSizeOf(layout, field);
  uint64_t natural = layout->rules == RULES_AIX
                         ? maxOf(unit, layout->typedefs.whole)
                         : typeAlignmentOf(layout, field);
  bool isPacked = isPackedField(layout, field);
  uint64_t alignment =
      maxOf(isPacked && field->width && !layout->pack ? 1 : natural,
            field->alignment);
  if (field->width)
    alignment = capped(layout, alignment);
  uint64_t start = layout->isUnion ? 0 : layout->end - layout->bitsLeft;
  if (target->alignsBitsFirst && field->alignment)
    start = alignTo(start, UINT64_C(8) * capped(layout, field->alignment));
  bool crosses = start % (8 * alignment) + field->width > 8 * unit;
  if (isPacked && !field->alignment)
    crosses = false;
  if (!field->width || (crosses && !layout->pack))
    start = alignTo(start, 8 * alignment);
  else if (field->alignment && !target->ignoresBitsAlignment &&
           capped(layout, field->alignment) == field->alignment)
    start = alignTo(start, UINT64_C(8) * field->alignment);

  if (layout->rules == RULES_AIX && !field->width)
    alignment = isPacked ? 1 : capped(layout, alignment);
  if (target->unnamedBitsAlign || !(field->flags & FIRABI_FIELD_UNNAMED))
    alignRecord(layout, alignment);
  layout->end = maxOf(layout->end, alignTo(start + field->width, 8));
  layout->bitsLeft = (unsigned)(-(start + field->width) % 8);
  return start;
}

/// A bit-field takes a whole unit of its type, which the next shares if its
/// type has the same size and it fits. One of no width only ends such a run.
static uint64_t layOutMicrosoftBits(RecordLayout *layout,
                                    const FirabiField *field) {
  unsigned size = (unsigned)field->type->size;
  bool isImitation = layout->rules == RULES_MS_STRUCT;
  // The imitation aligns a unit to its size, and knows no attribute `packed`.
  uint64_t alignment =
      !isImitation   ? alignmentOf(layout, field)
      : field->width ? capped(layout, maxOf(size, field->alignment))
                     : maxOf(layout->unitSize ? size : 1, field->alignment);
  bool isShared = !layout->isUnion && layout->unitSize == size &&
                  field->width <= layout->bitsLeft;
  uint64_t start = layout->end - layout->bitsLeft;
  if (!layout->isUnion &&
      (isImitation || (field->width ? !isShared : layout->unitSize)))
    alignRecord(layout, alignment);
  if (field->width && isShared) {
    layout->bitsLeft -= field->width;
    return start;
  }
  if (field->width) {
    start = takeBytes(layout, size, alignment);
    layout->unitSize = size;
    layout->bitsLeft = 8 * size - field->width;
    return start;
  }
  if (layout->isUnion)
    return takeBytes(layout, isImitation ? 1 : layout->unitSize ? size : 0, 1);
  if (isImitation && isShared) // It gives up only the rest of an aligned unit.
    layout->end = alignTo(start, 8 * alignment);
  start = takeBytes(layout, 0, isImitation || layout->unitSize ? alignment : 1);
  return layout->end = start;
}

RecordLayout abiBeginLayout(const Layout *target, const FirabiRecord *record) {
  RecordLayout layout = {.target = target,
                         .rules = target->recordRules,
                         .isUnion = record->flags & FIRABI_RECORD_UNION,
                         .isPacked = record->flags & FIRABI_RECORD_PACKED,
                         .pack = record->pack,
                         .alignment = 1};
  if (layout.rules == RULES_MICROSOFT && layout.pack > target->pointerSize)
    layout.pack = 0;
  if (layout.rules == RULES_SYSTEM_V &&
      (record->flags & FIRABI_RECORD_MS_STRUCT))
    layout.rules = RULES_MS_STRUCT;
  return layout;
}

uint64_t abiLayOutField(RecordLayout *layout, const FirabiField *field,
                        TypedefAlignment typedefs) {
  layout->typedefs = typedefs;
  uint64_t start =
      !(field->flags & FIRABI_FIELD_BITS) ? layOutOrdinaryField(layout, field)
      : layout->rules == RULES_MICROSOFT || layout->rules == RULES_MS_STRUCT
          ? layOutMicrosoftBits(layout, field)
          : layOutSystemVBits(layout, field);
  layout->hasField = true;
  return start;
}

void abiFinishLayout(const RecordLayout *layout, unsigned alignment,
                     FirabiType *type) {
  type->unadjustedAlignment = (uint16_t)layout->alignment;
  type->alignment = type->requiredAlignment =
      (uint16_t)maxOf(layout->alignment, alignment);
  type->isMarkedAligned = alignment;
  type->leadsWithDouble = layout->leadsWithDouble;
  type->size = alignTo(layout->end / 8, type->alignment);
  if (layout->rules == RULES_AIX && layout->leadsWithDouble)
    type->size = alignTo(type->size, 8);
  if (layout->rules != RULES_MICROSOFT)
    return;
  type->unadjustedAlignment = type->alignment;
  type->requiredAlignment =
      (uint16_t)maxOf(layout->requiredAlignment, alignment);
  if (!type->size)
    type->size = type->requiredAlignment >= 4 ? type->alignment : 4;
}
