#include "Report.h"

#include "Diagnostics.h"
#include "Errors.h"
#include "FIRTypes.h"
#include "Inspect.h"
#include "ModuleTarget.h"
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

/// Takes over `text`. JSON is UTF-8, which a quoted name in FIR need not be.
static json_t *takeString(char *text) {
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

static void addFields(json_t *fields, const char *name, MlirType type,
                      const FirabiType *layout, uint64_t offset) {
  uint64_t count = firabiTypeGetNumMembers(layout);
  if (!firabiTypeGetSize(layout))
    return;
  bool isList = firTypeIsASequence(type) && firSequenceTypeGetRank(type) == 1 &&
                count <= MAX_ELEMENTS;
  if (json_array_size(fields) >= MAX_FIELDS ||
      !(isList || firTypeIsARecord(type) || mlirTypeIsAComplex(type))) {
    json_array_append_new(fields,
                          json_pack("{so so sI sI}", "name",
                                    takeString(format("%s", name)), "type",
                                    takeString(spellType(type)), "offset",
                                    (json_int_t)offset, "size",
                                    (json_int_t)firabiTypeGetSize(layout)));
    return;
  }
  for (uint64_t i = 0; i < count; ++i) {
    MlirStringRef field = firTypeIsARecord(type)
                              ? firRecordTypeGetFieldName(type, i)
                              : str(i ? "im" : "re");
    char *path =
        isList ? format("%s(%u)", name, (unsigned)i + 1)
               : format("%s%s%.*s", name, *name ? "%" : "", SPELLED(field));
    addFields(fields, path,
              isList                   ? firSequenceTypeGetElement(type)
              : firTypeIsARecord(type) ? firRecordTypeGetField(type, i)
                                       : mlirComplexTypeGetElementType(type),
              firabiTypeGetMember(layout, i),
              offset + firabiTypeGetMemberOffset(layout, i));
    free(path);
  }
}

static json_t *describeValue(const FirabiPlacement *placement,
                             const FirabiValue *value, MlirType type,
                             char *name) {
  static const char *const passings[] = {"ignored", "direct", "copy",
                                         "byval",   "byref",  "sret"};
  const FirabiType *layout = firabiValueGetType(value);
  if (firTypeIsABoxChar(type) &&
      firabiTypeGetKind(layout) == FIRABI_TYPE_POINTER)
    type = firReferenceTypeGet(firBoxCharTypeGetElement(type));
  json_t *fields = json_array();
  if (firTypeIsARecord(type) || mlirTypeIsAComplex(type))
    addFields(fields, "", type, layout, 0);
  Collector collector;
  json_t *reason =
      PRINTED(&collector, firabiPlacementPrintReason, placement, value);
  return checkMemory(
      json_pack("{so so sI si ss so so so}", "name", takeString(name), "type",
                takeString(spellType(type)), "size",
                (json_int_t)firabiTypeGetSize(layout), "alignment",
                (int)firabiTypeGetAlignment(layout), "passing",
                passings[firabiValueGetPassing(value)], "reason", reason,
                "fields", fields, "pieces", describePieces(placement, value)));
}

static char *nameOfArgument(const Function *function, size_t index) {
  const Arguments *names = &function->argumentNames;
  if (index < names->count && *names->items[index])
    return format("%s", names->items[index]);
  if (function->procedure.hostLink == index + 1)
    return format("host link");
  return format("argument %zu", index + 1);
}

static void addLocations(json_t *report, const Function *function,
                         const FirabiPlan *plan,
                         const FirabiPlacement *placement) {
  MlirType type = function->procedure.type;
  json_t *arguments = json_array();
  for (size_t i = 0; i < firabiPlanGetNumArguments(plan); ++i)
    json_array_append_new(
        arguments, describeValue(placement, firabiPlanGetArgument(plan, i),
                                 mlirFunctionTypeGetInput(type, (intptr_t)i),
                                 nameOfArgument(function, i)));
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
              ? describeValue(placement, result,
                              mlirFunctionTypeGetResult(type, 0),
                              format("result"))
              : json_null(),
          "stackSize", (json_int_t)firabiPlacementGetStackSize(placement),
          "registersLeft", left)));
}

/// The core has a stand-in for what the pass would leave alone, which must not
/// be reported as a fact.
static bool checkDescribable(MlirType type, FirabiError *error) {
  for (intptr_t i = 0; i < mlirFunctionTypeGetNumInputs(type); ++i)
    if (!isImportable(mlirFunctionTypeGetInput(type, i)))
      return abiFail(error, FIRABI_INVALID,
                     "argument %zd: this type has no C equivalent", i + 1);
  if (mlirFunctionTypeGetNumResults(type) > 1)
    return abiFail(error, FIRABI_INVALID,
                   "a C function has one result at most");
  if (!mlirFunctionTypeGetNumResults(type))
    return true;
  MlirType result = mlirFunctionTypeGetResult(type, 0);
  return mlirTypeIsANone(result) ||
         (isImportable(result) && !firTypeIsADescriptor(result)) ||
         abiFail(error, FIRABI_INVALID,
                 "the result: this type has no C equivalent");
}

static bool describeFunction(const Request *request, Importer *importer,
                             const Function *function, json_t *report,
                             FirabiError *error) {
  FirabiPlan *plan = checkDescribable(function->procedure.type, error)
                         ? planProcedure(importer, &function->procedure,
                                         &request->signature, 0, error)
                         : NULL;
  if (!plan)
    return false;
  Collector collector;
  json_object_set_new(
      report, "declaration",
      PRINTED(&collector, firabiPlanPrintDeclaration, plan, function->symbol));
  bool described = request->format == FORMAT_LLVM;
  FirabiPlacement *placement =
      described ? NULL : firabiPlacementCreate(plan, error);
  if (placement)
    addLocations(report, function, plan, placement);
  described |= placement != NULL;
  firabiPlacementDestroy(placement);
  firabiPlanDestroy(plan);
  return described;
}

static json_t *describeFunctions(const Request *request, Importer *importer,
                                 const Input *input, bool keepGoing) {
  json_t *functions = checkMemory(json_array());
  bool failed = false;
  for (size_t i = 0; i < input->count; ++i) {
    const Function *function = &input->functions[i];
    json_t *report = checkMemory(
        json_pack("{so so}", "name", takeString(format("%s", function->name)),
                  "symbol", takeString(format("%s", function->symbol))));
    json_array_append_new(functions, report);
    FirabiError error;
    if (describeFunction(request, importer, function, report, &error))
      continue;
    json_object_set_new(report, "error",
                        takeString(format("%s", error.message)));
    failed = !keepGoing;
    if (failed) {
      printPlace(function->location);
      fprintf(stderr, "error: cannot explain %s: %s\n", function->name,
              error.message);
    }
  }
  if (failed)
    json_decref(functions);
  return failed ? NULL : functions;
}

json_t *reportTarget(const Request *request, const char *triple,
                     const Input *input, bool keepGoing) {
  MlirOperation module = mlirModuleGetOperation(input->module);
  FirabiRewriteOptions options = request->target;
  options.triple = triple;
  Arena arena = {0};
  ModuleTarget resolved;
  Importer importer = {0};
  FirabiError error;
  json_t *report = NULL;
  if (resolveModuleTarget(module, &options, &arena, &resolved, &error) &&
      importerInit(&importer, resolved.target, module, &error)) {
    json_t *functions = describeFunctions(request, &importer, input, keepGoing);
    if (functions)
      report = json_pack(
          "{ss ss so}", "target", firabiTargetGetTriple(importer.target), "abi",
          firabiTargetGetABI(importer.target), "functions", functions);
  } else {
    fail("%s", error.message);
  }
  importerDestroy(&importer);
  arenaDestroy(&arena);
  return report;
}
