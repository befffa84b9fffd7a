#include "FieldSummary.h"

#include "TargetLayout.h"

static uint64_t bytesAt(uint64_t mask, uint64_t offset) {
  return offset < 64 ? mask << offset : 0;
}

static uint64_t firstBytes(uint64_t count) { return bytesAt(1, count) - 1; }

static uint8_t rareScalarsOf(const FirabiType *leaf) {
  unsigned scalar = leaf->llvm.scalar;
  return (uint8_t)((isIntegral(leaf) && leaf->size == 16) << RARE_INT128 |
                   (scalar == FIRABI_SCALAR_HALF) << RARE_HALF |
                   (scalar == FIRABI_SCALAR_BFLOAT) << RARE_BFLOAT |
                   (scalar == FIRABI_SCALAR_FP128) << RARE_QUAD);
}

static FieldSummary ofLeaf(const FirabiType *type) {
  // Byte lanes are not packed into words.
  bool hasByteLanes = isVector(type) && type->element->size == 1;
  uint64_t filled = llvmElementSize(type->llvm);
  return (FieldSummary){
      .dataBytes = firstBytes(filled),
      .storedBytes = firstBytes(filled),
      .hasHoles = filled < type->size,
      .single = type,
      .base = isReal(type) || isVector(type) ? type : NULL,
      .numBases = 1,
      .wordsByField =
          hasByteLanes ? type->numMembers : divideCeil(type->size, 4),
      .hasNonPointer = !isPointer(type),
      .hasHalfLanes = isVector(type) && type->llvm.scalar == FIRABI_SCALAR_HALF,
      .rareScalars = rareScalarsOf(type),
      .hasVector128 = isVector(type) && type->size == 16,
      .hasVector64 = isVector(type) && type->size == 8};
}

static bool isOddSized(const FirabiType *type) {
  return !isPowerOfTwo(type->size) || type->size > 8 ||
         type->summary.hasOddSizedMember;
}

static uint32_t numFieldsOf(const FirabiType *type) {
  return type->size ? (uint32_t)minOf(type->summary.numFields + UINT64_C(1),
                                      UINT32_MAX)
                    : 1;
}

static FieldSummary ofArray(const FirabiType *array) {
  const FirabiType *element = array->element;
  uint64_t length = array->numMembers;
  FieldSummary summary = element->summary;
  summary.single = length == 1 ? summary.single : NULL;
  summary.base = length ? summary.base : NULL;
  summary.numBases *= length;
  summary.wordsByField = divideCeil(array->size, 4);
  summary.numFields =
      (uint32_t)minOf(minOf(length, 64) * numFieldsOf(element), UINT32_MAX);
  summary.dataBytes = summary.storedBytes = 0;
  for (uint64_t start = 0; start < minOf(array->size, 64);
       start += element->size) {
    summary.dataBytes |= element->summary.dataBytes << start;
    summary.storedBytes |= element->summary.storedBytes << start;
  }
  summary.isEmpty |= !length;
  summary.isIrregular |= !length;
  summary.isOmitted = summary.hasFlexibleArray = summary.hasVector128 = false;
  summary.hasOddSizedMember = isOddSized(element);
  return summary;
}

static bool hasZeroExtent(const FirabiType *type) {
  while (isArray(type) && type->numMembers)
    type = type->element;
  return isArray(type);
}

/// Adds a field's like reals or vectors. Returns false if it has other things.
static bool addBases(FieldSummary *summary, const FirabiType *record,
                     const FirabiType *field, FieldBits bits) {
  const FieldSummary *own = &field->summary;
  summary->hasZeroWidthField |= isZeroWidth(bits);
  if (isZeroWidth(bits) || (own->isEmpty && !hasZeroExtent(field)))
    return true;
  if (!own->base)
    return false;
  summary->hasZeroWidthField |= own->hasZeroWidthField;
  if (!summary->base)
    summary->base = own->base;
  summary->numBases = record->isUnion ? maxOf(summary->numBases, own->numBases)
                                      : summary->numBases + own->numBases;
  return summary->base->kind == own->base->kind &&
         summary->base->size == own->base->size;
}

static void addFlags(FieldSummary *summary, const FirabiType *field,
                     FieldBits bits) {
  const FieldSummary *own = &field->summary;
  summary->wordsByField =
      minOf(summary->wordsByField + own->wordsByField, UINT32_MAX);
  summary->numFields = (uint32_t)minOf(
      (uint64_t)summary->numFields + numFieldsOf(field), UINT32_MAX);
  summary->isOmitted &= own->isOmitted || isZeroWidth(bits);
  summary->isIrregular |= own->isIrregular;
  summary->hasUnion |= own->hasUnion;
  summary->hasHalfLanes |= own->hasHalfLanes;
  summary->rareScalars |= own->rareScalars;
  summary->hasFlexibleArray |=
      own->hasFlexibleArray || (bits.flags & FIRABI_FIELD_FLEXIBLE);
  summary->hasNonPointer |= own->hasNonPointer;
  summary->hasVector128 |= own->hasVector128;
}

static uint64_t dataBytesOf(Field field, FieldBits bits) {
  return bytesAt(isBitField(bits)
                     ? firstBytes(divideCeil(bits.start + bits.width, 8))
                     : field.type->summary.dataBytes,
                 field.offset);
}

static void addStorage(FieldSummary *summary, const FirabiType *type) {
  uint64_t size = 0;
  for (const Field *field = type->stored;
       field < type->stored + type->numStored; ++field) {
    summary->storedBytes |=
        bytesAt(field->type->summary.storedBytes, field->offset);
    summary->hasHoles |= field->type->summary.hasHoles;
    summary->losesData |= field->type->summary.losesData;
    size += field->type->size;
  }
  summary->hasHoles |= size < type->size;
  summary->losesData |=
      type->isUnion && type->numMembers > 1 &&
      (type->size > 64 ? summary->hasHoles
                       : (summary->dataBytes & ~summary->storedBytes) != 0);
}

static FieldSummary ofFields(const FirabiType *type) {
  FieldSummary summary = {
      .isOmitted = true, .isIrregular = type->bits, .hasUnion = type->isUnion};
  bool isUniform = true;
  uint64_t numFilled = 0;
  for (uint64_t i = 0; i < type->numMembers; ++i) {
    const FirabiType *field = type->fields[i].type;
    FieldBits bits = bitsOf(type, i);
    addFlags(&summary, field, bits);
    isUniform &= addBases(&summary, type, field, bits);
    if (isUnnamed(bits) || isEmpty(field))
      continue;
    ++numFilled;
    summary.dataBytes |= dataBytesOf(type->fields[i], bits);
    summary.single = field->summary.single;
    summary.hasVector64 |= field->summary.hasVector64;
    summary.hasOddSizedMember |= isOddSized(field);
  }
  addStorage(&summary, type);
  summary.isEmpty = !numFilled && !summary.hasFlexibleArray;
  summary.hasNonPointer |= summary.isEmpty;
  if (numFilled != 1 || summary.hasFlexibleArray ||
      (summary.single && summary.single->size != type->size))
    summary.single = NULL;
  if (!isUniform ||
      (summary.base && summary.base->size * summary.numBases != type->size))
    summary.base = NULL;
  if (!isRecord(type))
    summary.wordsByField = divideCeil(type->size, 4);
  return summary;
}

void abiSummarizeFields(FirabiType *type) {
  type->summary = !isAggregate(type) ? ofLeaf(type)
                  : isArray(type)    ? ofArray(type)
                                     : ofFields(type);
}
