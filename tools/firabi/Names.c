#include "Names.h"

#include "FIRNames.h"
#include "FIRTypes.h"
#include "Inspect.h"

#include <stdlib.h>
#include <string.h>

/// NULL for an empty name.
static char *copyName(MlirStringRef name) {
  return name.length ? format("%.*s", SPELLED(name)) : NULL;
}

/// A BIND(C) symbol hides the Fortran name, which its variables still bear.
static char *nameFromVariables(MlirOperation function) {
  MlirBlock entry = entryBlockOf(function);
  char *name = NULL;
  for (MlirOperation op = entry.ptr ? mlirBlockGetFirstOperation(entry)
                                    : (MlirOperation){0};
       op.ptr && !name; op = mlirOperationGetNextInBlock(op))
    if (hasAttribute(op, "dummy_arg_no") || isNamed(op, "fir.alloca"))
      name = copyName(firDemangle(mlirOperationGetContext(op),
                                  stringOf(attributeOf(op, "uniq_name")))
                          .host);
  return name;
}

void nameFunction(MlirOperation op, Function *function) {
  MlirStringRef symbol = stringOf(attributeOf(op, "sym_name"));
  function->symbol = format("%.*s", SPELLED(symbol));
  FirSourceName source = firDemangle(mlirOperationGetContext(op), symbol);
  function->name = copyName(source.name);
  function->isGenerated =
      source.isGenerated || hasAttribute(op, "fir.runtime") ||
      startsWith(function->symbol, "_Fortran") ||
      strchr(function->symbol, '.') ||
      (!strcmp(function->symbol, "main") && !function->procedure.followsC);
  if (!function->name && function->procedure.followsC)
    function->name = nameFromVariables(op);
  if (!function->name)
    function->name = format("%s", function->symbol);
  MlirAttribute attributes = attributeOf(op, "arg_attrs");
  for (intptr_t i = 0;
       attributes.ptr && i < mlirArrayAttrGetNumElements(attributes); ++i) {
    MlirStringRef name = stringOf(mlirDictionaryAttrGetElementByName(
        mlirArrayAttrGetElement(attributes, i), str("fir.bindc_name")));
    char *copy = format("%.*s", SPELLED(name));
    addArgument(&function->argumentNames, copy);
    free(copy);
  }
}

bool isCalled(const Function *function, const char *wanted) {
  wanted += strspn(wanted, " @");
  size_t length = strcspn(wanted, " \r\n");
  size_t nameLength = strlen(function->name);
  // An external procedure's C name is its own and an underscore.
  bool isSuffixed = length == nameLength + 1 && wanted[nameLength] == '_' &&
                    startsWith(function->symbol, "_QP");
  return (length == strlen(function->symbol) &&
          startsWith(wanted, function->symbol)) ||
         ((length == nameLength || isSuffixed) &&
          !strncasecmp(wanted, function->name, nameLength));
}

static char *around(const char *before, MlirType inner, const char *after) {
  char *spelled = spellType(inner);
  char *text = format("%s%s%s", before, spelled, after);
  free(spelled);
  return text;
}

static unsigned kindOfReal(MlirType type) {
  return mlirTypeIsABF16(type) ? 3 : mlirFloatTypeGetWidth(type) / 8;
}

static char *spellSequence(MlirType type) {
  char *extents = NULL;
  for (size_t i = 0; i < firSequenceTypeGetRank(type); ++i) {
    long long extent = firSequenceTypeGetExtent(type, i);
    char *number = extent < 0 ? format(":") : format("%lld", extent);
    append(&extents, ",", number);
    free(number);
  }
  char *shape = format(" array(%s)", extents ? extents : "..");
  char *text = around("", firSequenceTypeGetElement(type), shape);
  free(extents);
  free(shape);
  return text;
}

static char *spellRecord(MlirType type) {
  MlirStringRef symbol = firRecordTypeGetName(type);
  MlirStringRef name = firDemangle(mlirTypeGetContext(type), symbol).name;
  return format("type(%.*s)", SPELLED(name.length ? name : symbol));
}

char *spellType(MlirType type) {
  if (mlirTypeIsAInteger(type) && mlirIntegerTypeGetWidth(type) > 1)
    return format("%s(%u)",
                  mlirIntegerTypeIsUnsigned(type) ? "unsigned" : "integer",
                  mlirIntegerTypeGetWidth(type) / 8);
  if (mlirTypeIsAFloat(type))
    return format("real(%u)", kindOfReal(type));
  if (mlirTypeIsAComplex(type) &&
      mlirTypeIsAFloat(mlirComplexTypeGetElementType(type)))
    return format("complex(%u)",
                  kindOfReal(mlirComplexTypeGetElementType(type)));
  if (firTypeIsALogical(type))
    return format("logical(%u)", firLogicalTypeGetKind(type));
  if (firTypeIsAnInteger(type))
    return format("integer(%u)", firIntegerTypeGetKind(type));
  if (firTypeIsARecord(type))
    return spellRecord(type);
  if (firTypeIsASequence(type))
    return spellSequence(type);
  if (firTypeGetPointee(type).ptr && !firTypeIsABoxChar(type))
    return around(firTypeIsADescriptor(type) ? "descriptor of " : "address of ",
                  firTypeGetPointee(type), "");
  if (firTypeIsAVector(type))
    return around("vector of ", firVectorTypeGetElement(type), "");
  if (mlirTypeIsAVector(type))
    return around("vector of ", mlirShapedTypeGetElementType(type), "");
  return format(
      "%s", firTypeIsACharacter(type)                 ? "character"
            : firTypeIsABoxChar(type)                 ? "character(*)"
            : firTypeIsACharacterProcedureTuple(type) ? "character function"
            : mlirTypeIsAFunction(type) || firTypeIsABoxProc(type) ? "procedure"
            : mlirTypeIsAIndex(type)                               ? "index"
            : mlirTypeIsAInteger(type)                             ? "bit"
            : mlirTypeIsATuple(type)                               ? "tuple"
            : firTypeIsAnAddress(type)                             ? "address"
                                                                   : "data");
}
