#include "Names.h"

#include "FIRNames.h"
#include "FIRTypes.h"
#include "Inspect.h"

#include <string.h>

/// NULL for an empty name.
static const char *copyName(Task *task, MlirStringRef name) {
  return name.length ? formatIn(task, "%.*s", SPELLED(name)) : NULL;
}

/// A BIND(C) symbol hides the Fortran name, which its variables still bear.
static const char *nameFromVariables(Task *task, MlirOperation function) {
  MlirBlock entry = entryBlockOf(function);
  const char *name = NULL;
  for (MlirOperation op = entry.ptr ? mlirBlockGetFirstOperation(entry)
                                    : (MlirOperation){0};
       op.ptr && !name; op = mlirOperationGetNextInBlock(op))
    if (hasAttribute(op, "dummy_arg_no") || isNamed(op, "fir.alloca"))
      name = copyName(task, firDemangle(mlirOperationGetContext(op),
                                        stringOf(attributeOf(op, "uniq_name")))
                                .host);
  return name;
}

void nameFunction(Task *task, MlirOperation op, Function *function) {
  MlirStringRef symbol = stringOf(attributeOf(op, "sym_name"));
  function->symbol = formatIn(task, "%.*s", SPELLED(symbol));
  FirSourceName source = firDemangle(mlirOperationGetContext(op), symbol);
  function->name = copyName(task, source.name);
  function->isGenerated = source.isGenerated ||
                          hasAttribute(op, "fir.runtime") ||
                          startsWith(function->symbol, "_Fortran") ||
                          strchr(function->symbol, '.') ||
                          (!strcmp(function->symbol, "main") &&
                           !followsC(function->procedure.rules));
  if (!function->name && followsC(function->procedure.rules))
    function->name = nameFromVariables(task, op);
  if (!function->name)
    function->name = function->symbol;
  MlirAttribute attributes = attributeOf(op, "arg_attrs");
  for (intptr_t i = 0;
       attributes.ptr && i < mlirArrayAttrGetNumElements(attributes); ++i) {
    MlirStringRef name = stringOf(mlirDictionaryAttrGetElementByName(
        mlirArrayAttrGetElement(attributes, i), str("fir.bindc_name")));
    addWord(task, &function->argumentNames,
            formatIn(task, "%.*s", SPELLED(name)));
  }
}

bool isCalled(const Function *function, const char *wanted) {
  wanted += strspn(wanted, " @");
  size_t length = strcspn(wanted, " \r\n");
  size_t nameLength = strlen(function->name);
  // An external procedure's C name is its own and an underscore, or two.
  bool isSuffixed = length > nameLength && length <= nameLength + 2 &&
                    strspn(wanted + nameLength, "_") == length - nameLength &&
                    startsWith(function->symbol, "_QP");
  return (length == strlen(function->symbol) &&
          startsWith(wanted, function->symbol)) ||
         ((length == nameLength || isSuffixed) &&
          !strncasecmp(wanted, function->name, nameLength));
}

static const char *around(Task *task, const char *before, MlirType inner,
                          const char *after) {
  return formatIn(task, "%s%s%s", before, spellType(task, inner), after);
}

static unsigned kindOfReal(MlirType type) {
  return mlirTypeIsABF16(type) ? 3 : mlirFloatTypeGetWidth(type) / 8;
}

static const char *spellSequence(Task *task, MlirType type) {
  Words extents = {0};
  for (size_t i = 0; i < firSequenceTypeGetRank(type); ++i) {
    long long extent = firSequenceTypeGetExtent(type, i);
    addWord(task, &extents, extent < 0 ? ":" : formatIn(task, "%lld", extent));
  }
  return around(
      task, "", firSequenceTypeGetElement(type),
      formatIn(task, " array(%s)",
               extents.count ? joinWords(task, &extents, ",") : ".."));
}

static const char *spellRecord(Task *task, MlirType type) {
  MlirStringRef symbol = firRecordTypeGetName(type);
  MlirStringRef name = firDemangle(mlirTypeGetContext(type), symbol).name;
  return formatIn(task, "type(%.*s)", SPELLED(name.length ? name : symbol));
}

const char *spellType(Task *task, MlirType type) {
  if (mlirTypeIsAInteger(type) && mlirIntegerTypeGetWidth(type) > 1)
    return formatIn(task, "%s(%u)",
                    mlirIntegerTypeIsUnsigned(type) ? "unsigned" : "integer",
                    mlirIntegerTypeGetWidth(type) / 8);
  if (mlirTypeIsAFloat(type))
    return formatIn(task, "real(%u)", kindOfReal(type));
  if (mlirTypeIsAComplex(type) &&
      mlirTypeIsAFloat(mlirComplexTypeGetElementType(type)))
    return formatIn(task, "complex(%u)",
                    kindOfReal(mlirComplexTypeGetElementType(type)));
  if (firTypeIsALogical(type))
    return formatIn(task, "logical(%u)", firLogicalTypeGetKind(type));
  if (firTypeIsAnInteger(type))
    return formatIn(task, "integer(%u)", firIntegerTypeGetKind(type));
  if (firTypeIsARecord(type))
    return spellRecord(task, type);
  if (firTypeIsASequence(type))
    return spellSequence(task, type);
  if (firTypeGetPointee(type).ptr && !firTypeIsABoxChar(type))
    return around(task,
                  firTypeIsADescriptor(type) ? "descriptor of " : "address of ",
                  firTypeGetPointee(type), "");
  if (firTypeIsAVector(type))
    return around(task, "vector of ", firVectorTypeGetElement(type), "");
  if (mlirTypeIsAVector(type))
    return around(task, "vector of ", mlirShapedTypeGetElementType(type), "");
  return firTypeIsACharacter(type)                 ? "character"
         : firTypeIsABoxChar(type)                 ? "character(*)"
         : firTypeIsACharacterProcedureTuple(type) ? "character function"
         : mlirTypeIsAFunction(type) || firTypeIsABoxProc(type) ? "procedure"
         : mlirTypeIsAIndex(type)                               ? "index"
         : mlirTypeIsAInteger(type)                             ? "bit"
         : mlirTypeIsATuple(type)                               ? "tuple"
         : firTypeIsAnAddress(type)                             ? "address"
                                                                : "data";
}
