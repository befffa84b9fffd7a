// The source names of procedures, arguments and types.
#include "Firabi.h"

#include <ctype.h>
#include <stdlib.h>

/// In flang's symbols, capitals mark the parts: _QMshapesPmove, _QFmoveEx.
static char *partAfter(MlirStringRef symbol, char mark) {
  const char *start = symbol.length > 2 && startsWith(symbol.data, "_Q")
                          ? memrchr(symbol.data + 2, mark, symbol.length - 2)
                          : NULL;
  if (!start)
    return NULL;
  const char *end = ++start;
  while (end < symbol.data + symbol.length && !isupper((unsigned char)*end))
    ++end;
  return format("%.*s", (int)(end - start), start);
}

/// A BIND(C) symbol hides the Fortran name, which its variables still bear.
static char *nameFromVariables(MlirOperation function) {
  MlirBlock entry = entryBlockOf(function);
  char *name = NULL;
  for (MlirOperation op = entry.ptr ? mlirBlockGetFirstOperation(entry)
                                    : (MlirOperation){0};
       op.ptr && !name; op = mlirOperationGetNextInBlock(op))
    if (hasAttribute(op, "dummy_arg_no") || isNamed(op, "fir.alloca"))
      name = partAfter(stringOf(attributeOf(op, "uniq_name")), 'F');
  return name;
}

void nameFunction(MlirOperation op, Function *function) {
  MlirStringRef symbol = stringOf(attributeOf(op, "sym_name"));
  function->symbol = format("%.*s", SPELLED(symbol));
  function->name = partAfter(symbol, 'P');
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
  char *name = partAfter(symbol, 'T');
  char *text =
      name ? format("type(%s)", name) : format("type(%.*s)", SPELLED(symbol));
  free(name);
  return text;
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
