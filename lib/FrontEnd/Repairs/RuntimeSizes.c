// flang declares its runtime's functions with the host's 64-bit size_t,
// intptr_t and long.
#include "Editor.h"
#include "Repairs.h"

typedef struct Prototype {
  const char *name;
  /// The result, then each parameter: 'z' if it is one of those types.
  const char *sizes;
} Prototype;

static const Prototype prototypes[] = {
#include "RuntimeSizes.inc"
};

/// flang gives the count of arguments the default kind, where C has an int.
static const Prototype programStart = {"_FortranAProgramStart", ".z"};

static bool isSize(const Prototype *prototype, size_t position) {
  return position < strlen(prototype->sizes) &&
         prototype->sizes[position] == 'z';
}

static void narrowDeclaration(Editor *editor, MlirOperation function,
                              const Prototype *prototype) {
  MlirType old = mlirTypeAttrGetValue(attributeOf(function, "function_type"));
  size_t count = (size_t)mlirFunctionTypeGetNumInputs(old);
  intptr_t numResults = mlirFunctionTypeGetNumResults(old);
  MlirType *types = allocateIn(editor->task, count + 1, sizeof *types);
  for (size_t i = !numResults; i <= count; ++i)
    types[i] = isSize(prototype, i) ? editor->word
               : i ? mlirFunctionTypeGetInput(old, (intptr_t)i - 1)
                   : mlirFunctionTypeGetResult(old, 0);
  mlirOperationSetInherentAttributeByName(
      function, str("function_type"),
      mlirTypeAttrGet(mlirFunctionTypeGet(editor->builder.context,
                                          (intptr_t)count, types + 1,
                                          numResults, types)));
}

static void narrowCall(Editor *editor, MlirOperation call,
                       const Prototype *prototype) {
  Builder *builder = &editor->builder;
  insertBefore(builder, call);
  for (intptr_t i = 0; i < mlirOperationGetNumOperands(call); ++i)
    if (isSize(prototype, (size_t)i + 1))
      mlirOperationSetOperand(
          call, i,
          rwConvert(builder, mlirOperationGetOperand(call, i), editor->word));
  if (!isSize(prototype, 0) || !mlirOperationGetNumResults(call))
    return;
  MlirValue result = resultOf(call);
  insertAfter(builder, call);
  MlirValue wide =
      BUILD(builder, OP_CONVERT, .results = {mlirValueGetType(result)},
            .operands = {result});
  mlirValueReplaceAllUsesOfWith(result, wide);
  mlirOperationSetOperand(definitionOf(wide), 0, result);
  mlirValueSetType(result, editor->word);
}

void narrowRuntimeSizes(Editor *editor) {
  Map declared = {0};
  for (size_t i = 0; i <= COUNT_OF(prototypes); ++i) {
    const Prototype *prototype = i ? &prototypes[i - 1] : &programStart;
    MlirOperation function = findSymbol(editor, prototype->name);
    if (!function.ptr || !isNamed(function, "func.func"))
      continue;
    narrowDeclaration(editor, function, prototype);
    if (!mapPut(&declared, function.ptr, 0, prototype))
      checkIn(editor->task, NULL);
  }
  Operations calls =
      declared.count ? findOperations(editor, "fir.call") : (Operations){0};
  for (size_t i = 0; i < calls.count; ++i) {
    MlirOperation callee = referentOf(editor, calls.items[i], "callee");
    const Prototype *prototype =
        callee.ptr ? mapGet(&declared, callee.ptr, 0) : NULL;
    if (prototype)
      narrowCall(editor, calls.items[i], prototype);
  }
  mapDestroy(&declared);
}
