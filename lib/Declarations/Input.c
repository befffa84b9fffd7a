#include "Input.h"

#include "Files.h"
#include "Inspect.h"
#include "Languages.h"
#include "Prepare.h"
#include "ReadFIR.h"
#include "Source.h"
#include "SourceType.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool isFunctionType(const char *text) {
  return text[strspn(text, " \t\r\n")] == '(';
}

void destroyInput(Input *input) {
  if (input->module.ptr) {
    MlirContext context = mlirModuleGetContext(input->module);
    mlirModuleDestroy(input->module);
    if (input->ownsContext)
      mlirContextDestroy(context);
  }
  endTask(&input->task);
  *input = (Input){0};
}

static bool loadFunctionType(MlirContext context, const char *type,
                             Input *input) {
  MlirType parsed = parseType(&input->task, context, type);
  if (!parsed.ptr)
    return failIn(&input->task,
                  "a function type looks like '(i32, complex<f64>, "
                  "!fir.type<t{x:f32}>) -> f32', with '-> ()' for no result");
  MlirLocation nowhere = mlirLocationUnknownGet(context);
  input->module = mlirModuleCreateEmpty(nowhere);
  APPEND(&input->task, &input->functions,
         (Function){{parsed, .rules = abiGetConvention(CONVENTION_BIND_C)},
                    nowhere,
                    "f",
                    .name = "f",
                    .external = {.type = parsed}});
  return true;
}

typedef struct Collector {
  Input *input;
  Map interfaces; ///< From each function, as it was at first.
} Collector;

static MlirWalkResult noteInterface(MlirOperation op, void *userData) {
  Collector *collector = userData;
  Input *input = collector->input;
  if (!isNamed(op, "func.func"))
    return MlirWalkResultAdvance;
  Interface *interface = allocateIn(&input->task, 1, sizeof *interface);
  *interface = interfaceOf(op, input->module);
  remember(&input->task, &collector->interfaces, op.ptr, 0, interface);
  return MlirWalkResultSkip;
}

static MlirWalkResult collectFunction(MlirOperation op, void *userData) {
  Collector *collector = userData;
  Task *task = &collector->input->task;
  if (!isNamed(op, "func.func") && !isNamed(op, "gpu.func"))
    return MlirWalkResultAdvance;
  Function function = {importProcedure(op),
                       .location = mlirOperationGetLocation(op)};
  nameFunction(task, op, &function);
  const Interface *first = mapGet(&collector->interfaces, op.ptr, 0);
  if (first)
    function.numHidden =
        returnsString(first->type)
            ? 2
            : (size_t)(mlirFunctionTypeGetNumInputs(function.procedure.type) -
                       mlirFunctionTypeGetNumInputs(first->type));
  if (first && externalName(task, op))
    function.external = *first;
  APPEND(task, &collector->input->functions, function);
  return MlirWalkResultSkip;
}

/// What flang wrote has yet to get its hidden results.
static bool collectFunctions(Input *input) {
  MlirOperation op = mlirModuleGetOperation(input->module);
  Collector collector = {.input = input};
  mlirOperationWalk(op, noteInterface, &collector, MlirWalkPreOrder);
  bool isPrepared =
      !hasAttribute(op, "llvm.ident") || prepareModule(input->module, false);
  if (isPrepared)
    mlirOperationWalk(op, collectFunction, &collector, MlirWalkPreOrder);
  mapDestroy(&collector.interfaces);
  return isPrepared;
}

/// The names of each procedure and of its dummies, by its symbol's identifier.
typedef struct SourceNames {
  Task *task;
  MlirContext context;
  Map bySymbol;
} SourceNames;

static void noteNames(const FlangEntity *procedure, void *userData) {
  SourceNames *known = userData;
  Task *task = known->task;
  Words *names = allocateIn(task, 1, sizeof *names);
  for (size_t i = 0; i <= procedure->numDummies; ++i) {
    MlirStringRef name = (i ? &procedure->dummies[i - 1] : procedure)->name;
    if (name.length)
      addWord(task, names, formatIn(task, "%.*s", SPELLED(name)));
  }
  remember(task, &known->bySymbol,
           mlirIdentifierGet(known->context, procedure->symbol).ptr, 0, names);
}

/// FIR keeps neither the Fortran name of a BIND(C) procedure nor the dummies'
/// names in an interface.
static void applyNames(Task *task, const Words *names, Function *function) {
  function->name = names->items[0];
  size_t numDummies = names->count - 1;
  if ((intptr_t)(function->numHidden + numDummies) !=
      mlirFunctionTypeGetNumInputs(function->procedure.type))
    return;
  function->argumentNames = (Words){0};
  for (size_t i = 0; i < function->numHidden; ++i)
    addWord(task, &function->argumentNames, "");
  addAllWords(task, &function->argumentNames,
              &(Words){names->items + 1, numDummies});
}

static bool loadSource(const Compilers *compilers, const char *path,
                       const char *triple, Input *input) {
  SourceNames known = {&input->task, .context = compilers->context};
  FlangReading reading = {
      .visit = noteNames, .userData = &known, .module = &input->module};
  input->ownsContext = true;
  bool loaded = compileSource(&input->task, compilers, path, triple, reading) &&
                collectFunctions(input);
  for (size_t i = 0; i < input->functions.count; ++i) {
    Function *function = &input->functions.items[i];
    const Words *names =
        mapGet(&known.bySymbol,
               mlirIdentifierGet(known.context, str(function->symbol)).ptr, 0);
    if (names)
      applyNames(&input->task, names, function);
  }
  mapDestroy(&known.bySymbol);
  return loaded;
}

static bool loadFile(MlirContext context, const char *path, Input *input) {
  Text text;
  if (!readFile(&input->task, path, &text))
    return false;
  bool loaded = false;
  if (isFunctionType(text.data)) {
    loaded = loadFunctionType(context, text.data, input);
  } else {
    input->module = parseModule(&input->task, context, text,
                                strcmp(path, "-") ? path : "<stdin>");
    loaded = input->module.ptr && collectFunctions(input);
  }
  free(text.data);
  return loaded;
}

static bool selectFunctions(const char *path, const char *wanted,
                            Input *input) {
  Task *task = &input->task;
  bool isSource = languageOf(path) == LANGUAGE_FORTRAN;
  const char *others = NULL;
  size_t kept = 0;
  for (size_t i = 0; i < input->functions.count; ++i) {
    const Function *function = &input->functions.items[i];
    bool isHidden = isSource && function->isGenerated;
    if (wanted ? isCalled(function, wanted) : !isHidden)
      input->functions.items[kept++] = *function;
    else if (!isHidden && (!others || strlen(others) < 200))
      others = others ? formatIn(task, "%s, %s", others, function->name)
                      : function->name;
  }
  input->functions.count = kept;
  if (kept)
    return true;
  return others ? failIn(task, "'%s' has no procedure '%s' (it has %s)", path,
                         wanted, others)
                : failIn(task, "'%s' has no procedures", path);
}

bool loadInput(const Task *task, const Compilers *compilers, const char *text,
               const char *wanted, const char *triple, Input *input) {
  *input = (Input){.task = subtaskOf(task)};
  bool isType =
      access(text, F_OK) && (isFunctionType(text) || strstr(text, "->"));
  if (isType && !isFunctionType(text))
    return failIn(&input->task,
                  "a function type starts with its arguments in parentheses");
  return (isType ? loadFunctionType(compilers->context, text, input)
          : languageOf(text) == LANGUAGE_FORTRAN
              ? loadSource(compilers, text, triple, input)
              : loadFile(compilers->context, text, input)) &&
         selectFunctions(text, wanted, input);
}
