#include "FortranReport.h"

#include "Describe.h"
#include "Errors.h"
#include "FIRTypes.h"
#include "ImportFortran.h"
#include "Inspect.h"
#include "Locations.h"
#include "Marks.h"

static const char *nameOfArgument(const Function *function, size_t index) {
  const Words *names = &function->argumentNames;
  if (index < function->numHidden)
    return index ? RESULT_LENGTH : RESULT_ADDRESS;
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

/// The name of an argument of `shape`, and the type to describe it by.
static const char *nameInShape(const Function *function, const Shape *shape,
                               size_t index, MlirType *type) {
  FirabiArgument argument = shape->arguments[index];
  if (argument.purpose > FIRABI_PURPOSE_VALUE)
    return argument.purpose == FIRABI_PURPOSE_RESULT_LENGTH ? RESULT_LENGTH
                                                            : RESULT_ADDRESS;
  MlirType source =
      mlirFunctionTypeGetInput(shape->source.type, (intptr_t)argument.dummy);
  if (firTypeIsABoxChar(source) && mlirTypeIsAInteger(*type))
    *type = firBoxCharTypeGetElement(source);
  // A string's result had its two arguments from the start.
  return nameOfArgument(function, argument.dummy + (function->numHidden == 1));
}

/// `shape` may be NULL.
static SourceType nameValues(FortranImporter *names, const Function *function,
                             const Shape *shape, const FirabiPlan *plan) {
  MlirType type = shape ? shape->type : function->procedure.type;
  size_t count = firabiPlanGetNumArguments(plan);
  Declaration *members = allocateIn(names->task, count, sizeof *members);
  for (size_t i = 0; i < count; ++i) {
    MlirType input = mlirFunctionTypeGetInput(type, (intptr_t)i);
    members[i].name = shape ? nameInShape(function, shape, i, &input)
                            : nameOfArgument(function, i);
    members[i].type = nameValue(names, input, firabiPlanGetArgument(plan, i));
  }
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

static const char *symbolInObject(Task *task, Choice choice,
                                  const Function *function) {
  if (!function->external.type.ptr)
    choice.rules = abiGetConvention(CONVENTION_FLANG);
  return startsWith(function->symbol, "_QP")
             ? spellSymbol(task, choice, function->symbol + strlen("_QP"))
             : function->symbol;
}

static json_t *reportProcedure(const ReportJob *job, FortranImporter *names,
                               const Function *function) {
  Task *task = names->task;
  FirabiError error;
  Procedure procedure = function->procedure;
  bool isExternal = function->external.type.ptr;
  bool isDescribable = checkDescribable(procedure.type, &error);
  const Shape *shape = NULL;
  if (isExternal && (isForeign(job->choice) || job->comparesConventions))
    procedure.rules = job->choice.rules;
  if (isDescribable && isExternal && isForeign(job->choice)) {
    shape = findShape(task, names->importer, procedure.rules,
                      function->external, &error);
    isDescribable = shape;
  }
  if (shape)
    procedure.type = shape->type;
  FirabiPlan *plan = isDescribable ? planProcedure(names->importer, &procedure,
                                                   &job->signature, 0, &error)
                                   : NULL;
  SourceType named =
      plan ? nameValues(names, function, shape, plan) : (SourceType){0};
  Subject subject = {{function->name, placeOfLocation(task, function->location),
                      .type = &named},
                     symbolInObject(task, job->choice, function),
                     .purposes = shape ? shape->arguments : NULL};
  return describeFunction(task, job, subject, plan, &error);
}

json_t *reportProcedures(Setting *setting, const ReportJob *job,
                         const Input *input) {
  Task *task = &setting->task;
  FortranImporter names = {task, .importer = &setting->importer};
  json_t *functions = checkIn(task, json_array());
  if (isForeign(job->choice) && !input->ownsContext)
    warnUnlessMarked(task, input->module);
  for (size_t i = 0; i < input->functions.count; ++i)
    json_array_append_new(
        functions, reportProcedure(job, &names, &input->functions.items[i]));
  mapDestroy(&names.known);
  return describeTarget(task, setting->importer.target, functions);
}
