#include "HeaderReport.h"

#include "CNames.h"
#include "Describe.h"

static bool isWanted(const ReportJob *job, const Headers *headers,
                     const CName *name) {
  const ClangName *declared = &name->declared;
  return declared->kind == CLANG_FUNCTION_NAME &&
         findCName(headers, declared->name) == name &&
         (job->function ? !strcmp(job->function, declared->name)
                        : declared->isInNamedHeader);
}

static json_t *reportFunction(Setting *setting, const ReportJob *job,
                              Headers *headers, const CName *name) {
  Declaration function =
      importCDeclaration(&headers->importer, &name->declared);
  const char *label = labelOf(name);
  FirabiError error;
  FirabiPlan *plan = planFunction(&setting->task, setting->importer.target,
                                  function.type, NULL, 0, &error);
  return describeFunction(
      &setting->task, job,
      (Subject){function, label ? label : function.name, .isC = true}, plan,
      &error);
}

json_t *reportHeader(Setting *setting, const ReportJob *job) {
  Task *task = &setting->task;
  const FirabiTarget *target = setting->importer.target;
  CUnit unit = {.options = job->compilers->options.clang};
  addWord(task, &unit.files, job->input);
  Headers headers;
  HeaderStatus status =
      readHeaders(task, setting, job->compilers, &unit, &headers);
  if (status == HEADERS_MISSING)
    tellAt(
        task, job->isComparison ? SEVERITY_NOTE : SEVERITY_ERROR, (Place){0},
        "the system headers of %s are missing (%s); give them with --sysroot",
        firabiTargetGetTriple(target), headers.missing);
  json_t *functions = checkIn(task, json_array());
  for (size_t i = 0; i < headers.names.count; ++i)
    if (isWanted(job, &headers, &headers.names.items[i]))
      json_array_append_new(functions, reportFunction(setting, job, &headers,
                                                      &headers.names.items[i]));
  closeHeaders(&headers);
  if (json_array_size(functions) ||
      (job->isComparison && status != HEADERS_WRONG))
    return describeTarget(task, target, functions);
  json_decref(functions);
  if (status == HEADERS_READ && job->function)
    failIn(task, "'%s' has no function '%s'", job->input, job->function);
  else if (status == HEADERS_READ)
    failIn(task, "'%s' declares no functions itself", job->input);
  return NULL;
}
