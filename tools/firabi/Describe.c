#include "Describe.h"

#include "MemberNames.h"
#include "firabi/Placement.h"

#include <stdlib.h>

/// Beyond these, an array or a record is listed as one field.
enum { MAX_ELEMENTS = 8, MAX_FIELDS = 64 };

typedef struct Collector {
  FILE *stream;
  char *text;
  size_t length;
} Collector;

static void collect(const char *text, size_t length, void *stream) {
  fwrite_unlocked(text, 1, length, stream);
}

static FILE *openCollector(Collector *collector) {
  collector->stream =
      checkMemory(open_memstream(&collector->text, &collector->length));
  return collector->stream;
}

json_t *takeString(char *text) {
  json_t *string = json_string(checkMemory(text));
  for (char *c = text; !string && *c; ++c)
    *c = (char)(*c & 0x80 ? '?' : *c);
  string = string ? string : json_string(text);
  free(text);
  return checkMemory(string);
}

static json_t *closeCollector(Collector *collector) {
  fclose(collector->stream);
  return takeString(collector->text);
}

#define PRINTED(collector, print, ...)                                         \
  (print(__VA_ARGS__, collect, openCollector(collector)),                      \
   closeCollector(collector))

static json_t *describeSlots(const FirabiPlacement *placement,
                             const FirabiPiece *piece) {
  static const char *const kinds[] = {"register", "float-register", "frame",
                                      "position"};
  json_t *slots = json_array();
  const FirabiSlot *slot = NULL;
  for (size_t i = 0; (slot = firabiPlacementGetSlot(placement, piece, i)); ++i)
    json_array_append_new(
        slots,
        json_pack("{ss ss sI sI sI sb}", "kind", kinds[firabiSlotGetKind(slot)],
                  "name", firabiSlotGetName(slot), "position",
                  (json_int_t)firabiSlotGetPosition(slot), "offset",
                  (json_int_t)firabiSlotGetOffset(slot), "size",
                  (json_int_t)firabiSlotGetSize(slot), "holdsAddress",
                  firabiSlotHoldsAddress(slot)));
  return slots;
}

static json_t *describePieces(const FirabiPlacement *placement,
                              const FirabiValue *value) {
  static const char *const roles[] = {"data", "address", "length", "padding"};
  json_t *pieces = json_array();
  for (size_t i = 0; i < firabiValueGetNumPieces(value); ++i) {
    const FirabiPiece *piece = firabiValueGetPiece(value, i);
    Collector collector;
    json_t *type = PRINTED(&collector, firabiValuePrintPieceType, value, i);
    json_t *attributes =
        PRINTED(&collector, firabiValuePrintPieceAttributes, value, i);
    json_array_append_new(
        pieces,
        json_pack("{ss so so sI sI sI so}", "role",
                  roles[firabiPieceGetRole(piece)], "type", type, "attributes",
                  attributes, "index", (json_int_t)firabiPieceGetIndex(piece),
                  "offset", (json_int_t)firabiPieceGetOffset(piece), "size",
                  (json_int_t)firabiPieceGetSize(piece), "slots",
                  describeSlots(placement, piece)));
  }
  return pieces;
}

static void addField(json_t *fields, const char *name, const SourceType *type,
                     uint64_t offset, FieldBits bits) {
  uint64_t size = isBitField(bits) ? divideCeil(bits.start + bits.width, 8)
                                   : type->layout->size;
  json_t *field = checkMemory(
      json_pack("{so so sI sI}", "name", takeString(format("%s", name)), "type",
                takeString(format("%s", type->spelling)), "offset",
                (json_int_t)offset, "size", (json_int_t)size));
  if (isBitField(bits))
    json_object_update_new(field, json_pack("{si si}", "firstBit", bits.start,
                                            "bits", bits.width));
  json_array_append_new(fields, field);
}

static bool hasNamedMembers(const SourceType *type) {
  return isComplex(type->layout) ||
         (isRecord(type->layout) &&
          type->numMembers == type->layout->numMembers);
}

static void addFields(json_t *fields, bool isC, const char *name,
                      const SourceType *type, uint64_t offset) {
  const FirabiType *layout = type->layout;
  bool isList = isArray(layout) && type->inner &&
                !(isArray(layout->element) && type->inner->inner) &&
                layout->numMembers <= MAX_ELEMENTS;
  if (!layout->size)
    return;
  if (json_array_size(fields) >= MAX_FIELDS ||
      !(isList || hasNamedMembers(type))) {
    addField(fields, name, type, offset, (FieldBits){0});
    return;
  }
  for (uint64_t i = 0; i < layout->numMembers; ++i) {
    FieldBits bits = bitsOf(layout, i);
    char *path = nameOfMember(name, type, i, isC);
    if (!isBitField(bits))
      addFields(fields, isC, path, typeOfMember(type, i),
                offset + fieldOf(layout, i).offset);
    else if (!isUnnamed(bits))
      addField(fields, path, typeOfMember(type, i),
               offset + fieldOf(layout, i).offset, bits);
    free(path);
  }
}

static json_t *describeValue(const FirabiPlacement *placement,
                             const FirabiValue *value, const SourceType *type,
                             bool isC, char *name) {
  static const char *const passings[] = {"ignored", "direct", "copy",
                                         "byval",   "byref",  "sret"};
  const FirabiType *layout = firabiValueGetType(value);
  json_t *fields = json_array();
  if (hasNamedMembers(type))
    addFields(fields, isC, "", type, 0);
  Collector collector;
  json_t *reason =
      PRINTED(&collector, firabiPlacementPrintReason, placement, value);
  return checkMemory(
      json_pack("{so so sI si ss so so so}", "name", takeString(name), "type",
                takeString(format("%s", type->spelling)), "size",
                (json_int_t)firabiTypeGetSize(layout), "alignment",
                (int)firabiTypeGetAlignment(layout), "passing",
                passings[firabiValueGetPassing(value)], "reason", reason,
                "fields", fields, "pieces", describePieces(placement, value)));
}

static void addLocations(json_t *report, Subject subject,
                         const FirabiPlan *plan,
                         const FirabiPlacement *placement) {
  json_t *arguments = json_array();
  for (size_t i = 0; i < firabiPlanGetNumArguments(plan); ++i) {
    const Declaration *argument = &subject.function->members[i];
    char *name = *argument->name ? format("%s", argument->name)
                                 : format("argument %zu", i + 1);
    json_array_append_new(
        arguments, describeValue(placement, firabiPlanGetArgument(plan, i),
                                 argument->type, subject.isC, name));
  }
  const FirabiValue *result = firabiPlanGetResult(plan);
  json_t *left = json_array();
  for (size_t i = 0; firabiPlacementGetRegisterLeft(placement, i); ++i)
    json_array_append_new(
        left, json_string(firabiPlacementGetRegisterLeft(placement, i)));
  json_object_update_new(
      report,
      checkMemory(json_pack(
          "{so so sI so}", "arguments", arguments, "result",
          firabiValueGetType(result)
              ? describeValue(placement, result, subject.function->inner,
                              subject.isC, format("result"))
              : json_null(),
          "stackSize", (json_int_t)firabiPlacementGetStackSize(placement),
          "registersLeft", left)));
}

bool describePlan(Subject subject, const FirabiPlan *plan, Format format,
                  json_t *report, FirabiError *error) {
  Collector collector;
  json_object_set_new(
      report, "declaration",
      PRINTED(&collector, firabiPlanPrintDeclaration, plan, subject.symbol));
  if (format == FORMAT_LLVM)
    return true;
  FirabiPlacement *placement = firabiPlacementCreate(plan, error);
  if (!placement)
    return false;
  addLocations(report, subject, plan, placement);
  firabiPlacementDestroy(placement);
  return true;
}
