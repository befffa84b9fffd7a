#include "FortranReport.h"

#include "Describe.h"
#include "Errors.h"
#include "FIRTypes.h"
#include "ImportFortran.h"
#include "Inspect.h"
#include "Locations.h"

static const char *nameOfArgument(const Function *function, size_t index) {
  const Words *names = &function->argumentNames;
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
  Declaration *members = allocateIn(names->task, count, sizeof *members);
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

static json_t *reportProcedure(const ReportJob *job, FortranImporter *names,
                               const Function *function) {
  FirabiError error;
  FirabiPlan *plan = checkDescribable(function->procedure.type, &error)
                         ? planProcedure(names->importer, &function->procedure,
                                         &job->signature, 0, &error)
                         : NULL;
  SourceType named = plan ? nameValues(names, function, plan) : (SourceType){0};
  Subject subject = {{function->name,
                      placeOfLocation(names->task, function->location), &named},
                     function->symbol,
                     false};
  return describeFunction(names->task, job, subject, plan, &error);
}

json_t *reportProcedures(Setting *setting, const ReportJob *job,
                         const Input *input) {
  Task *task = &setting->task;
  FortranImporter names = {task, .importer = &setting->importer};
  json_t *functions = checkIn(task, json_array());
  for (size_t i = 0; i < input->functions.count; ++i)
    json_array_append_new(
        functions, reportProcedure(job, &names, &input->functions.items[i]));
  mapDestroy(&names.known);
  return describeTarget(task, setting->importer.target, functions);
}
