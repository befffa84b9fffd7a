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

static FILE *openCollector(Task *task, Collector *collector) {
  collector->stream =
      checkIn(task, open_memstream(&collector->text, &collector->length));
  return collector->stream;
}

static json_t *closeCollector(Task *task, Collector *collector) {
  fclose(collector->stream);
  json_t *string = makeString(task, checkIn(task, collector->text));
  free(collector->text);
  return string;
}

#define PRINTED(collector, print, ...)                                         \
  (print(__VA_ARGS__, collect, openCollector(task, collector)),                \
   closeCollector(task, collector))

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

static json_t *describePieces(Task *task, const FirabiPlacement *placement,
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

static void addField(Task *task, json_t *fields, const char *name,
                     const SourceType *type, uint64_t offset, FieldBits bits) {
  uint64_t size = isBitField(bits) ? divideCeil(bits.start + bits.width, 8)
                                   : type->layout->size;
  json_t *field = checkIn(
      task, json_pack("{so so sI sI}", "name", makeString(task, name), "type",
                      makeString(task, type->spelling), "offset",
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

static void addFields(Task *task, json_t *fields, bool isC, const char *name,
                      const SourceType *type, uint64_t offset) {
  const FirabiType *layout = type->layout;
  bool isList = isArray(layout) && type->inner &&
                !(isArray(layout->element) && type->inner->inner) &&
                layout->numMembers <= MAX_ELEMENTS;
  if (!layout->size || (isRecord(layout) && isEmpty(layout)))
    return;
  if (json_array_size(fields) >= MAX_FIELDS ||
      !(isList || hasNamedMembers(type))) {
    addField(task, fields, name, type, offset, (FieldBits){0});
    return;
  }
  for (uint64_t i = 0; i < layout->numMembers; ++i) {
    FieldBits bits = bitsOf(layout, i);
    const char *path = nameOfMember(task, name, type, i, isC);
    if (!isBitField(bits))
      addFields(task, fields, isC, path, typeOfMember(type, i),
                offset + fieldOf(layout, i).offset);
    else if (!isUnnamed(bits))
      addField(task, fields, path, typeOfMember(type, i),
               offset + fieldOf(layout, i).offset, bits);
  }
}

static json_t *describeValue(Task *task, const FirabiPlacement *placement,
                             const FirabiValue *value, const SourceType *type,
                             bool isC, const char *name) {
  static const char *const passings[] = {"ignored", "direct", "copy",
                                         "byval",   "byref",  "sret"};
  const FirabiType *layout = firabiValueGetType(value);
  json_t *fields = json_array();
  if (hasNamedMembers(type))
    addFields(task, fields, isC, "", type, 0);
  Collector collector;
  json_t *reason =
      PRINTED(&collector, firabiPlacementPrintReason, placement, value);
  return checkIn(task,
                 json_pack("{so so sI si ss so so so}", "name",
                           makeString(task, name), "type",
                           makeString(task, type->spelling), "size",
                           (json_int_t)firabiTypeGetSize(layout), "alignment",
                           (int)firabiTypeGetAlignment(layout), "passing",
                           passings[firabiValueGetPassing(value)], "reason",
                           reason, "fields", fields, "pieces",
                           describePieces(task, placement, value)));
}

/// Takes over `value`, the description of argument `index`.
static void addArgument(json_t *arguments, const FirabiArgument *purposes,
                        size_t index, json_t *value) {
  FirabiPurpose purpose = purposes ? purposes[index].purpose : 0;
  if (purpose != FIRABI_PURPOSE_LENGTH && purpose != FIRABI_PURPOSE_PRESENCE) {
    json_array_append_new(arguments, value);
    return;
  }
  size_t owner = 0;
  while (purposes[owner].purpose > FIRABI_PURPOSE_VALUE ||
         purposes[owner].dummy != purposes[index].dummy)
    ++owner;
  FOR_EACH(piece, value, "pieces") {
    json_object_set_new(
        piece, "role",
        json_string(purpose == FIRABI_PURPOSE_LENGTH ? "length" : "presence"));
    json_array_append(
        json_object_get(json_array_get(arguments, owner), "pieces"), piece);
  }
  json_decref(value);
}

static void addLocations(Task *task, json_t *report, Subject subject,
                         const FirabiPlan *plan,
                         const FirabiPlacement *placement) {
  json_t *arguments = json_array();
  for (size_t i = 0; i < firabiPlanGetNumArguments(plan); ++i) {
    const Declaration *argument = &subject.function.type->members[i];
    const char *name = *argument->name ? argument->name
                                       : formatIn(task, "argument %zu", i + 1);
    addArgument(arguments, subject.purposes, i,
                describeValue(task, placement, firabiPlanGetArgument(plan, i),
                              argument->type, subject.isC, name));
  }
  const FirabiValue *result = firabiPlanGetResult(plan);
  json_t *left = json_array();
  for (size_t i = 0; firabiPlacementGetRegisterLeft(placement, i); ++i)
    json_array_append_new(
        left, json_string(firabiPlacementGetRegisterLeft(placement, i)));
  json_object_update_new(
      report,
      checkIn(task,
              json_pack("{so so sI so}", "arguments", arguments, "result",
                        firabiValueGetType(result)
                            ? describeValue(task, placement, result,
                                            subject.function.type->inner,
                                            subject.isC, "result")
                            : json_null(),
                        "stackSize",
                        (json_int_t)firabiPlacementGetStackSize(placement),
                        "registersLeft", left)));
}

static bool describePlan(Task *task, const ReportJob *job, Subject subject,
                         const FirabiPlan *plan, json_t *report,
                         FirabiError *error) {
  Collector collector;
  json_object_set_new(
      report, "declaration",
      PRINTED(&collector, firabiPlanPrintDeclaration, plan, subject.symbol));
  if (job->wantsDeclarationsOnly)
    return true;
  FirabiPlacement *placement = firabiPlacementCreate(plan, error);
  if (!placement)
    return false;
  addLocations(task, report, subject, plan, placement);
  firabiPlacementDestroy(placement);
  return true;
}

json_t *describeFunction(Task *task, const ReportJob *job, Subject subject,
                         FirabiPlan *plan, FirabiError *error) {
  const Declaration *function = &subject.function;
  json_t *report = checkIn(
      task, json_pack("{so so}", "name", makeString(task, function->name),
                      "symbol", makeString(task, subject.symbol)));
  if (!plan || !describePlan(task, job, subject, plan, report, error)) {
    json_object_set_new(report, "error", makeString(task, error->message));
    if (!job->isComparison)
      tellAt(task, SEVERITY_ERROR, function->place, "cannot explain %s: %s",
             function->name, error->message);
  }
  firabiPlanDestroy(plan);
  return report;
}

json_t *describeTarget(Task *task, const FirabiTarget *target,
                       json_t *functions) {
  return checkIn(task,
                 json_pack("{ss ss so}", "target",
                           firabiTargetGetTriple(target), "abi",
                           firabiTargetGetABI(target), "functions", functions));
}
