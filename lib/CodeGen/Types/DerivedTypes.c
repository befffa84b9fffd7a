// Lays out vectors, arrays and records.
#include "LLVMStruct.h"
#include "LeafSummary.h"
#include "PlainLayout.h"
#include "TypeContext.h"

#include <inttypes.h>

typedef struct DerivedType {
  FirabiType type;
  Field members[]; ///< The fields of a record, then the leaves.
} DerivedType;

static uint64_t maxObjectSize(const TypeSystem *system) {
  return system->layout.pointerSize == 4 ? INT32_MAX : FIRABI_MAX_OBJECT_SIZE;
}

static void *failTooLarge(const TypeSystem *system, const char *what,
                          FirabiError *error) {
  return abiFail(error, FIRABI_LIMIT,
                 "the %s is too large: an object on %s has at most %" PRIu64
                 " bytes",
                 what, system->triple, maxObjectSize(system));
}

/// What rules `member` out as a member, or NULL.
static const char *faultOfMember(const TypeSystem *system,
                                 const FirabiType *member) {
  if (!member)
    return "is NULL";
  if (member->system != system)
    return "was made for another target object";
  if (isFortranOnly(member))
    return "has a type that only an argument can have";
  return NULL;
}

static bool checkElement(const TypeSystem *system, const FirabiType *element,
                         FirabiError *error) {
  const char *fault = faultOfMember(system, element);
  if (fault)
    abiFail(error, FIRABI_INVALID, "the element %s", fault);
  return !fault;
}

/// Copies a laid-out type into the context, with room for `numMembers`.
static DerivedType *keep(FirabiTypeContext *context, const FirabiType *type,
                         size_t numMembers, FirabiError *error) {
  if (type->depth > FIRABI_MAX_NESTING)
    return abiFail(error, FIRABI_LIMIT,
                   "the type is nested more than %d levels deep",
                   FIRABI_MAX_NESTING);
  DerivedType *derived = abiAllocateInContext(
      context, sizeof *derived + numMembers * sizeof(Field), error);
  if (!derived)
    return NULL;
  derived->type = *type;
  if (!isVector(type))
    derived->type.llvm = (LLVMType){.aggregate = &derived->type,
                                    .shape = FIRABI_SHAPE_AGGREGATE};
  return derived;
}

const FirabiType *firabiTypeGetVector(FirabiTypeContext *context,
                                      const FirabiType *element, uint64_t lanes,
                                      FirabiError *error) {
  const TypeSystem *system = abiGetTypeSystem(context);
  if (!checkElement(system, element, error))
    return NULL;
  if ((element->kind != FIRABI_TYPE_INTEGER && !isReal(element)) ||
      element->size > 8)
    return abiFail(error, FIRABI_INVALID,
                   "a vector holds integers or reals of up to 64 bits");
  if (!isPowerOfTwo(lanes) || lanes < 2 || lanes > 64 / element->size)
    return abiFail(error, FIRABI_UNSUPPORTED,
                   "a vector has a power of two of lanes, at least 2 and at "
                   "most 64 bytes; this one has %" PRIu64,
                   lanes);
  const Layout *layout = &system->layout;
  uint16_t size = (uint16_t)(element->size * lanes);
  FirabiType type = {.kind = FIRABI_TYPE_VECTOR,
                     .alignment = size,
                     .llvmAlignment = size,
                     .size = size,
                     .system = system,
                     .llvm = llvmVector(element->llvm, lanes),
                     .numMembers = lanes,
                     .element = element};
  if (layout->maxVectorAlignment)
    type.alignment = (uint16_t)minOf(size, layout->maxVectorAlignment);
  if (size == 16 && layout->llvmVector128Alignment)
    type.llvmAlignment = layout->llvmVector128Alignment;
  type.plain = (PlainLayout){size, type.llvmAlignment, true, true};
  DerivedType *derived = keep(context, &type, 1, error);
  if (!derived)
    return NULL;
  abiSummarizeLeaf(&derived->type, derived->members);
  return &derived->type;
}

const FirabiType *firabiTypeGetArray(FirabiTypeContext *context,
                                     const FirabiType *element, uint64_t length,
                                     FirabiError *error) {
  const TypeSystem *system = abiGetTypeSystem(context);
  if (!checkElement(system, element, error))
    return NULL;
  if (element->size && length > maxObjectSize(system) / element->size)
    return failTooLarge(system, "array", error);
  FirabiType type = {.kind = FIRABI_TYPE_ARRAY,
                     .alignment = element->alignment,
                     .llvmAlignment = element->llvmAlignment,
                     .size = element->size * length,
                     .system = system,
                     .leadsWithDouble = element->leadsWithDouble,
                     .depth = (uint16_t)(element->depth + 1),
                     .numMembers = length,
                     .element = element};
  size_t numLeaves = minOf(element->leaves.count * length, MAX_LEAVES);
  DerivedType *derived = keep(context, &type, numLeaves, error);
  if (!derived)
    return NULL;
  abiFindPlainLayout(&derived->type);
  abiSummarizeMembers(&derived->type, derived->members);
  return &derived->type;
}

static uint16_t alignmentAsField(const FirabiType *field) {
  const FirabiType *scalar = field;
  while (isArray(scalar))
    scalar = scalar->element;
  bool isRaised = field->system->layout.alignsFieldsToSize &&
                  isScalar(scalar) && isPowerOfTwo(scalar->size);
  return (uint16_t)maxOf(field->alignment, isRaised ? scalar->size : 1);
}

static uint64_t offsetAfter(const FirabiType *record, uint64_t end,
                            const FirabiType *field) {
  return record->packed ? end : alignTo(end, alignmentAsField(field));
}

/// Adds the tail padding, and what a platform's C adds to the natural layout.
static void finishRecordSize(FirabiType *record, const FirabiType *first) {
  const Layout *layout = &record->system->layout;
  uint64_t natural = alignTo(record->size, record->alignment);
  record->leadsWithDouble = first && first->leadsWithDouble && !record->packed;
  record->size = natural;
  if (layout->powerAlignment && record->leadsWithDouble)
    record->size = alignTo(natural, 8);
  if (!natural)
    record->size = layout->emptyRecordSize;
}

const FirabiType *firabiTypeGetRecord(FirabiTypeContext *context,
                                      const FirabiType *const *fields,
                                      size_t numFields, bool packed,
                                      FirabiError *error) {
  const TypeSystem *system = abiGetTypeSystem(context);
  if (numFields && !fields)
    return abiFail(error, FIRABI_INVALID, "the array of fields is NULL");
  FirabiType type = {.kind = FIRABI_TYPE_RECORD,
                     .alignment = 1,
                     .system = system,
                     .packed = packed,
                     .depth = 1,
                     .numMembers = numFields};
  size_t numLeaves = 0;
  for (size_t i = 0; i < numFields; ++i) {
    const FirabiType *field = fields[i];
    const char *fault = faultOfMember(system, field);
    if (fault)
      return abiFail(error, FIRABI_INVALID, "field %zu %s", i + 1, fault);
    type.size = offsetAfter(&type, type.size, field) + field->size;
    if (type.size > maxObjectSize(system))
      return failTooLarge(system, "record", error);
    if (!packed)
      type.alignment = (uint16_t)maxOf(type.alignment, alignmentAsField(field));
    type.depth = (uint16_t)maxOf(type.depth, field->depth + 1U);
    numLeaves = minOf(numLeaves + field->leaves.count, MAX_LEAVES);
  }
  finishRecordSize(&type, numFields ? fields[0] : NULL);
  if (type.size > maxObjectSize(system))
    return failTooLarge(system, "record", error);

  DerivedType *derived = keep(context, &type, numFields + numLeaves, error);
  if (!derived)
    return NULL;
  uint64_t end = 0;
  for (size_t i = 0; i < numFields; ++i) {
    uint64_t offset = offsetAfter(&type, end, fields[i]);
    derived->members[i] = (Field){fields[i], offset};
    end = offset + fields[i]->size;
  }
  derived->type.fields = derived->members;
  abiChooseLLVMPacking(&derived->type);
  abiFindPlainLayout(&derived->type);
  abiSummarizeMembers(&derived->type, derived->members + numFields);
  return &derived->type;
}
