#include "MakeRecord.h"

#include "CompareWithLLVMLayout.h"
#include "LeafSummary.h"
#include "NewType.h"
#include "RecordAsLLVMStruct.h"
#include "UnionAndBitFieldStorage.h"

/// A record from either function of the API.
typedef struct Description {
  FirabiRecord record;
  const FirabiType *const *types;   ///< In place of `record.fields`.
  const TypedefAlignment *typedefs; ///< For each field; or NULL.
  bool standsForPointer, decays;
} Description;

static FirabiField fieldAt(const Description *description, size_t index) {
  return description->types ? (FirabiField){.type = description->types[index]}
                            : description->record.fields[index];
}

static TypedefAlignment typedefsAt(const Description *description,
                                   size_t index) {
  return description->typedefs ? description->typedefs[index]
                               : (TypedefAlignment){0};
}

static bool isAlignment(unsigned alignment) {
  return !alignment ||
         (isPowerOfTwo(alignment) && alignment <= FIRABI_MAX_ALIGNMENT);
}

#define NO_ALIGNMENT "has an alignment that is no power of two up to 16384"

static const char *faultOfBitField(const FirabiField *field) {
  if (!isIntegral(field->type))
    return "is a bit-field, so its type must be an integer";
  if (field->width > field->type->llvm.bits)
    return "is a bit-field that is wider than its type";
  if (!field->width && !(field->flags & FIRABI_FIELD_UNNAMED))
    return "is a bit-field of no width, so it must be unnamed";
  return field->flags & FIRABI_FIELD_FLEXIBLE
             ? "is both a bit-field and a flexible array"
             : NULL;
}

static const char *faultOfField(const TypeSystem *system,
                                const FirabiField *field, bool mayBeFlexible) {
  const char *fault = abiFaultOfMember(system, field->type);
  if (fault)
    return fault;
  if (field->flags >= 2 * FIRABI_FIELD_PACKED)
    return "has an unknown flag";
  if (!isAlignment(field->alignment))
    return NO_ALIGNMENT;
  if (field->flags & FIRABI_FIELD_BITS)
    return faultOfBitField(field);
  if (field->width || (field->flags & FIRABI_FIELD_UNNAMED))
    return "has a width or no name, so it needs FIRABI_FIELD_BITS";
  if ((field->flags & FIRABI_FIELD_FLEXIBLE) && !mayBeFlexible)
    return "is a flexible array, so it must be the last";
  return NULL;
}

static const char *faultOfRecord(const TypeSystem *system,
                                 const FirabiRecord *record) {
  if (record->flags >= 2 * FIRABI_RECORD_NO_COPY)
    return "has an unknown flag";
  if (!isAlignment(record->alignment))
    return NO_ALIGNMENT;
  if (!isAlignment(record->pack) || record->pack > 16)
    return "has a #pragma pack that is not 1, 2, 4, 8 or 16";
  if ((record->flags & FIRABI_RECORD_MS_STRUCT) &&
      system->layout.recordRules == RULES_AIX)
    return "is an ms_struct, which AIX lacks";
  return NULL;
}

/// Finds the depth of `type`, and how many leaves its summary will keep.
static bool checkFields(const Description *description, FirabiType *type,
                        size_t *numLeaves, FirabiError *error) {
  for (size_t i = 0; i < description->record.numFields; ++i) {
    FirabiField field = fieldAt(description, i);
    const char *fault = faultOfField(
        type->system, &field, type->isUnion || i + 1 == type->numMembers);
    TypedefAlignment typedefs = typedefsAt(description, i);
    if (!isAlignment(typedefs.whole) || !isAlignment(typedefs.element))
      fault = NO_ALIGNMENT;
    if (fault && field.name)
      return abiFail(error, FIRABI_INVALID, "field %zu, '%.60s', %s", i + 1,
                     field.name, fault);
    if (fault)
      return abiFail(error, FIRABI_INVALID, "field %zu %s", i + 1, fault);
    unsigned added = field.flags & FIRABI_FIELD_FLEXIBLE ? 2 : 1;
    type->depth = (uint16_t)maxOf(type->depth, field.type->depth + added);
    type->mustStay |= field.type->mustStay;
    *numLeaves = minOf(*numLeaves + field.type->leaves.count, MAX_LEAVES);
  }
  return true;
}

/// Whether firabiTypeGetRecord could not have made it.
static bool needsC(const Description *description) {
  const FirabiRecord *record = &description->record;
  bool found = (record->flags &
                ~(unsigned)(FIRABI_RECORD_PACKED | FIRABI_RECORD_NO_COPY)) ||
               record->alignment || record->pack;
  for (size_t i = 0; record->fields && i < record->numFields; ++i)
    found |= record->fields[i].flags || record->fields[i].alignment ||
             typedefsAt(description, i).whole;
  return found;
}

/// `bits` may be NULL.
static bool layOut(FirabiTypeContext *context, const Description *description,
                   RecordLayout *layout, NewType *made, FieldBits *bits,
                   FirabiError *error) {
  FirabiType *type = &made->type;
  size_t count = description->record.numFields;
  uint64_t limit = maxObjectSize(type->system);
  for (size_t i = 0; i < count && layout->end / 8 <= limit; ++i) {
    FirabiField field = fieldAt(description, i);
    if ((field.flags & FIRABI_FIELD_FLEXIBLE) &&
        !(field.type = firabiTypeGetArray(context, field.type, 0, error)))
      return false;
    uint64_t start = abiLayOutField(layout, &field, typedefsAt(description, i));
    made->members[i] = (Field){field.type, start / 8};
    if (bits)
      bits[i] =
          (FieldBits){(uint8_t)field.flags, start % 8, (uint8_t)field.width};
  }
  abiFinishLayout(layout, description->record.alignment, type);
  return type->size <= limit || abiFailTooLarge(type->system, "record", error);
}

static const FirabiType *makeRecord(FirabiTypeContext *context,
                                    const Description *description,
                                    FirabiError *error) {
  const FirabiRecord *record = &description->record;
  size_t count = record->numFields;
  if (!hasContext(context, error))
    return NULL;
  FirabiType start = {.kind = FIRABI_TYPE_RECORD,
                      .system = abiGetTypeSystem(context),
                      .packed = record->flags & FIRABI_RECORD_PACKED,
                      .isUnion = record->flags & FIRABI_RECORD_UNION,
                      .mustStay = record->flags & FIRABI_RECORD_NO_COPY,
                      .decays = description->decays,
                      .depth = 1,
                      .numMembers = count};
  size_t numLeaves = 0;
  if (count && !record->fields && !description->types)
    return abiFail(error, FIRABI_INVALID, "the array of fields is NULL");
  if (!checkFields(description, &start, &numLeaves, error))
    return NULL;
  // The fields come first, then the leaves, the stored fields and the bits.
  bool isC = needsC(description);
  numLeaves = isC ? MAX_LEAVES : numLeaves;
  size_t numMore =
      isC ? count + 2 + divideCeil(count * sizeof(FieldBits), sizeof(Field))
          : 0;
  NewType *made =
      abiKeepType(context, &start, count + numLeaves + numMore, error);
  if (!made)
    return NULL;
  FirabiType *type = &made->type;
  Field *leaves = made->members + count;
  FieldBits *bits = isC ? (FieldBits *)(leaves + numLeaves + count + 2) : NULL;
  type->fields = type->stored = made->members;
  type->numStored = count;
  type->bits = bits;

  RecordLayout layout = abiBeginLayout(&type->system->layout, record);
  bool hasWholeUnits =
      layout.rules == RULES_MS_STRUCT || layout.rules == RULES_MICROSOFT;
  if (!layOut(context, description, &layout, made, bits, error) ||
      (isC && !abiChooseStoredFields(context, type, leaves + numLeaves,
                                     hasWholeUnits, error)))
    return NULL;
  abiChooseLLVMPacking(type);
  if (!isC)
    abiFindPlainLayout(type);
  abiSummarizeMembers(type, leaves);
  // Classifying such a type walks all of its fields.
  if (type->summary.hasUnion && type->size <= 64 &&
      type->summary.numFields > FIRABI_MAX_OVERLAID_FIELDS)
    return abiFail(error, FIRABI_LIMIT,
                   "the record's unions overlay more than %d fields",
                   FIRABI_MAX_OVERLAID_FIELDS);
  type->standsForPointer = description->standsForPointer;
  return abiInternType(context, type, error);
}

const FirabiType *firabiTypeGetRecord(FirabiTypeContext *context,
                                      const FirabiType *const *fields,
                                      size_t numFields, bool packed,
                                      FirabiError *error) {
  Description description = {
      {.numFields = numFields, .flags = packed ? FIRABI_RECORD_PACKED : 0},
      .types = fields};
  return makeRecord(context, &description, error);
}

const FirabiType *abiGetRecordWithTypedefs(FirabiTypeContext *context,
                                           const FirabiRecord *record,
                                           const TypedefAlignment *typedefs,
                                           FirabiError *error) {
  if (!hasContext(context, error))
    return NULL;
  const char *fault =
      record ? faultOfRecord(abiGetTypeSystem(context), record) : "is NULL";
  if (fault)
    return abiFail(error, FIRABI_INVALID, "the record %s", fault);
  return makeRecord(context, &(Description){*record, .typedefs = typedefs},
                    error);
}

const FirabiType *firabiTypeGetCRecord(FirabiTypeContext *context,
                                       const FirabiRecord *record,
                                       FirabiError *error) {
  return abiGetRecordWithTypedefs(context, record, NULL, error);
}

const FirabiType *abiGetPointerRecord(FirabiTypeContext *context,
                                      FirabiError *error) {
  const FirabiType *pointer = firabiTypeGetPointer(context);
  Description description = {
      {.numFields = 1}, &pointer, .standsForPointer = true};
  return makeRecord(context, &description, error);
}

const FirabiType *abiGetVaList(FirabiTypeContext *context, FirabiError *error) {
  const Layout *layout = &abiGetTypeSystem(context)->layout;
  const char *letters = layout->vaList;
  if (!letters)
    return firabiTypeGetPointer(context);
  const FirabiType *fields[8];
  Description description = {.types = fields, .decays = *letters == '['};
  for (letters += description.decays; *letters; ++letters)
    fields[description.record.numFields++] =
        *letters == 'p'
            ? firabiTypeGetPointer(context)
            : firabiTypeGetInteger(context,
                                   *letters == 'b'   ? 8
                                   : *letters == 'h' ? 16
                                   : *letters == 'i' ? 32
                                                     : 8 * layout->longSize,
                                   true, NULL);
  return makeRecord(context, &description, error);
}
