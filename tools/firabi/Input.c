#include "Input.h"

#include "Inspect.h"
#include "Modules.h"
#include "Source.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool isFunctionType(const char *text) {
  return text[strspn(text, " \t\r\n")] == '(';
}

static Function *addFunction(Input *input) {
  input->functions = checkMemory(
      realloc(input->functions, (input->count + 1) * sizeof(Function)));
  return memset(&input->functions[input->count++], 0, sizeof(Function));
}

static void destroyFunction(Function *function) {
  free(function->symbol);
  free(function->name);
  destroyArguments(&function->argumentNames);
}

void destroyInput(Input *input) {
  for (size_t i = 0; i < input->count; ++i)
    destroyFunction(&input->functions[i]);
  free(input->functions);
  if (input->module.ptr) {
    MlirContext context = mlirModuleGetContext(input->module);
    mlirModuleDestroy(input->module);
    if (input->ownsContext)
      mlirContextDestroy(context);
  }
  *input = (Input){0};
}

static bool loadFunctionType(const char *type, Input *input) {
  MlirType parsed = parseType(type);
  if (!parsed.ptr)
    return fail("a function type looks like '(i32, complex<f64>, "
                "!fir.type<t{x:f32}>) -> f32', with '-> ()' for no result");
  input->module = mlirModuleCreateEmpty(mlirLocationUnknownGet(getContext()));
  *addFunction(input) =
      (Function){.procedure = {.type = parsed, .followsC = true},
                 .location = mlirLocationUnknownGet(getContext()),
                 .symbol = format("f"),
                 .name = format("f")};
  return true;
}

static MlirWalkResult collectFunction(MlirOperation op, void *input) {
  if (!isNamed(op, "func.func") && !isNamed(op, "gpu.func"))
    return MlirWalkResultAdvance;
  Function *function = addFunction(input);
  function->procedure = importProcedure(op);
  function->location = mlirOperationGetLocation(op);
  nameFunction(op, function);
  return MlirWalkResultSkip;
}

/// What flang wrote has yet to get its hidden results.
static bool collectFunctions(Input *input) {
  MlirOperation op = mlirModuleGetOperation(input->module);
  if (hasAttribute(op, "llvm.ident") && !prepareModule(input->module, false))
    return false;
  mlirOperationWalk(op, collectFunction, input, MlirWalkPreOrder);
  return true;
}

/// Files the names of a procedure and of its dummies under its symbol.
static void noteNames(const FlangEntity *procedure, void *bySymbol) {
  json_t *names = checkMemory(
      json_pack("[s%]", procedure->name.data, procedure->name.length));
  for (size_t i = 0; i < procedure->numDummies; ++i)
    json_array_append_new(names,
                          json_stringn(procedure->dummies[i].name.length
                                           ? procedure->dummies[i].name.data
                                           : "",
                                       procedure->dummies[i].name.length));
  json_object_setn_new(bySymbol, procedure->symbol.data,
                       procedure->symbol.length, names);
}

/// FIR keeps neither the Fortran name of a BIND(C) procedure nor the dummies'
/// names in an interface.
static void applyNames(const json_t *names, Function *function) {
  free(function->name);
  function->name = format("%s", json_string_value(json_array_get(names, 0)));
  size_t numDummies = json_array_size(names) - 1;
  if (!function->argumentNames.count &&
      (intptr_t)numDummies ==
          mlirFunctionTypeGetNumInputs(function->procedure.type))
    for (size_t i = 1; i <= numDummies; ++i)
      addArgument(&function->argumentNames,
                  json_string_value(json_array_get(names, i)));
}

static bool loadSource(const Request *request, const char *triple,
                       Input *input) {
  json_t *bySymbol = checkMemory(json_object());
  FlangReading reading = {
      .visit = noteNames, .userData = bySymbol, .module = &input->module};
  input->ownsContext = true;
  bool loaded = compileSource(request, request->input, triple, reading) &&
                collectFunctions(input);
  for (size_t i = 0; i < input->count; ++i) {
    json_t *names = json_object_get(bySymbol, input->functions[i].symbol);
    if (names)
      applyNames(names, &input->functions[i]);
  }
  json_decref(bySymbol);
  return loaded;
}

static bool loadFile(const char *path, Input *input) {
  Text text;
  if (!readFile(path, &text))
    return false;
  bool loaded = false;
  if (isFunctionType(text.data)) {
    loaded = loadFunctionType(text.data, input);
  } else {
    input->module = parseModule(text, strcmp(path, "-") ? path : "<stdin>");
    loaded = input->module.ptr && collectFunctions(input);
  }
  free(text.data);
  return loaded;
}

static bool selectFunctions(const Request *request, Input *input) {
  bool isSource = isFortranSource(request->input);
  char *others = NULL;
  size_t kept = 0;
  for (size_t i = 0; i < input->count; ++i) {
    Function *function = &input->functions[i];
    bool isHidden = isSource && function->isGenerated;
    if (request->function ? isCalled(function, request->function) : !isHidden) {
      input->functions[kept++] = *function;
      continue;
    }
    if (!isHidden && (!others || strlen(others) < 200))
      append(&others, ", ", function->name);
    destroyFunction(function);
  }
  input->count = kept;
  if (!kept && others)
    fail("'%s' has no procedure '%s' (it has %s)", request->input,
         request->function, others);
  else if (!kept)
    fail("'%s' has no procedures", request->input);
  free(others);
  return kept;
}

bool loadInput(const Request *request, const char *triple, Input *input) {
  const char *text = request->input;
  bool isType =
      access(text, F_OK) && (isFunctionType(text) || strstr(text, "->"));
  if (isType && !isFunctionType(text))
    return fail("a function type starts with its arguments in parentheses");
  return (isType                  ? loadFunctionType(text, input)
          : isFortranSource(text) ? loadSource(request, triple, input)
                                  : loadFile(text, input)) &&
         selectFunctions(request, input);
}
