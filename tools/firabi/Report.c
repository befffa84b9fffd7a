#include "Report.h"

#include "Describe.h"
#include "Diagnostics.h"
#include "Errors.h"
#include "FIRTypes.h"
#include "ImportFortran.h"
#include "Inspect.h"
#include "ModuleTarget.h"

static const char *nameOfArgument(const Function *function, size_t index) {
  const Arguments *names = &function->argumentNames;
  if (index < names->count && *names->items[index])
    return names->items[index];
  return function->procedure.hostLink == index + 1 ? "host link" : "";
}

static const SourceType *nameValue(FortranImporter *names, MlirType type,
                                   const FirabiValue *value) {
  const FirabiType *layout = firabiValueGetType(value);
  if (firTypeIsABoxChar(type) && isPointer(layout))
    type = firReferenceTypeGet(firBoxCharTypeGetElement(type));
  return nameFortranType(names, type, layout);
}

static SourceType nameValues(FortranImporter *names, const Function *function,
                             const FirabiPlan *plan) {
  MlirType type = function->procedure.type;
  size_t count = firabiPlanGetNumArguments(plan);
  Declaration *members = allocateIn(names->arena, count, sizeof *members);
  for (size_t i = 0; i < count; ++i)
    members[i] = (Declaration){
        nameOfArgument(function, i),
        .type = nameValue(names, mlirFunctionTypeGetInput(type, (intptr_t)i),
                          firabiPlanGetArgument(plan, i))};
  const FirabiValue *result = firabiPlanGetResult(plan);
  return (SourceType){
      FORM_FUNCTION, .members = members, .numMembers = count,
      .inner =
          firabiValueGetType(result)
              ? nameValue(names, mlirFunctionTypeGetResult(type, 0), result)
              : NULL};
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

static bool describeFunction(const Request *request, FortranImporter *names,
                             const Function *function, json_t *report,
                             FirabiError *error) {
  FirabiPlan *plan = checkDescribable(function->procedure.type, error)
                         ? planProcedure(names->importer, &function->procedure,
                                         &request->signature, 0, error)
                         : NULL;
  if (!plan)
    return false;
  SourceType named = nameValues(names, function, plan);
  bool isDescribed = describePlan((Subject){function->symbol, &named, false},
                                  plan, request->format, report, error);
  firabiPlanDestroy(plan);
  return isDescribed;
}

static json_t *describeFunctions(const Request *request, FortranImporter *names,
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
    if (describeFunction(request, names, function, report, &error))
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
    FortranImporter names = {&arena, .importer = &importer};
    json_t *functions = describeFunctions(request, &names, input, keepGoing);
    mapDestroy(&names.known);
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
