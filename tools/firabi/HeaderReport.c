#include "HeaderReport.h"

#include "Describe.h"
#include "Headers.h"
#include "Setting.h"

static bool isWanted(const Request *request, const Headers *headers,
                     const CName *name) {
  return name->kind <= NAME_STATIC &&
         clang_getCursorKind(name->cursor) == CXCursor_FunctionDecl &&
         findCName(headers, name->name) == name &&
         (request->function ? !strcmp(request->function, name->name)
                            : name->isOwn);
}

/// Returns false after a message.
static bool addFunction(const Request *request, const FirabiTarget *target,
                        Headers *headers, const CName *name, bool keepGoing,
                        json_t *functions) {
  Declaration function = importCDeclaration(&headers->importer, name->cursor);
  const char *label = labelOf(headers, name);
  Subject subject = {label ? label : name->name, function.type, true};
  json_t *report = checkMemory(
      json_pack("{so so}", "name", takeString(format("%s", name->name)),
                "symbol", takeString(format("%s", subject.symbol))));
  json_array_append_new(functions, report);
  FirabiError error;
  FirabiPlan *plan = planFunction(target, function.type, NULL, 0, &error);
  bool isDescribed =
      plan && describePlan(subject, plan, request->format, report, &error);
  firabiPlanDestroy(plan);
  if (isDescribed)
    return true;
  json_object_set_new(report, "error", takeString(format("%s", error.message)));
  if (!keepGoing)
    fprintf(stderr, "%s:%u:%u: error: cannot explain %s: %s\n",
            function.place.file, function.place.line, function.place.column,
            name->name, error.message);
  return keepGoing;
}

static bool addFunctions(const Request *request, const FirabiTarget *target,
                         Headers *headers, bool keepGoing, json_t *functions) {
  bool isWhole = true;
  for (size_t i = 0; i < headers->numNames; ++i)
    if (isWanted(request, headers, &headers->names[i]))
      isWhole &= addFunction(request, target, headers, &headers->names[i],
                             keepGoing, functions);
  if (json_array_size(functions) || keepGoing)
    return isWhole;
  return request->function
             ? fail("'%s' has no function '%s'", request->input,
                    request->function)
             : fail("'%s' declares no functions itself", request->input);
}

json_t *reportHeader(const Request *request, const char *triple,
                     bool keepGoing) {
  Setting setting;
  if (!openSetting(request, triple, &setting))
    return NULL;
  const FirabiTarget *target = setting.importer.target;
  Arguments input = {0};
  addArgument(&input, request->input);
  Headers headers;
  const char *missing = NULL;
  HeaderStatus status =
      readHeaders(&(HeaderRequest){&input, &request->clangOptions, target,
                                   setting.importer.context, &setting.arena},
                  &headers, &missing);
  if (status == HEADERS_MISSING)
    fprintf(stderr,
            "%s: %s: the system headers of %s are missing (%s); give them with "
            "--sysroot\n",
            toolName, keepGoing ? "note" : "error",
            firabiTargetGetTriple(target), missing);
  json_t *functions = checkMemory(json_array());
  json_t *report = NULL;
  if (status == HEADERS_READ
          ? addFunctions(request, target, &headers, keepGoing, functions)
          : status == HEADERS_MISSING && keepGoing)
    report =
        json_pack("{ss ss sO}", "target", firabiTargetGetTriple(target), "abi",
                  firabiTargetGetABI(target), "functions", functions);
  json_decref(functions);
  closeHeaders(&headers);
  destroyArguments(&input);
  closeSetting(&setting);
  return report;
}
