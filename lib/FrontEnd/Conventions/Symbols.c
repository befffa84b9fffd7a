// flang adds one underscore to the name of an external procedure or a COMMON
// block. This renames those to which the convention does something else, and
// aligns a block as the other compiler expects.
#include "Follow.h"

#include "Editor.h"
#include "ImportSignatures.h"

/// The Fortran name, if a convention may spell it; else NULL.
static const char *sourceNameOf(Task *task, MlirOperation op) {
  char *name =
      formatIn(task, "%.*s", SPELLED(stringOf(attributeOf(op, "sym_name"))));
  size_t length = strlen(name);
  if (isNamed(op, "func.func"))
    return hasAttribute(op, CONVENTION_MARK) && startsWith(name, "_QP")
               ? name + strlen("_QP")
               : NULL;
  if (!isNamed(op, "fir.global") || hasAttribute(op, BIND_C_MARK))
    return NULL;
  if (!strcmp(name, "__BLNK__"))
    return "";
  if (*name == '_' || !length || name[length - 1] != '_')
    return NULL;
  name[length - 1] = '\0';
  return name;
}

typedef struct Renaming {
  MlirContext context;
  Map symbols; ///< From the identifier of the old one.
} Renaming;

static MlirStringRef lookUp(MlirStringRef old, void *userData) {
  const Renaming *renaming = userData;
  const char *symbol = mapGet(&renaming->symbols,
                              mlirIdentifierGet(renaming->context, old).ptr, 0);
  return str(symbol ? symbol : "");
}

static void giveSymbol(Editor *editor, Renaming *renaming, MlirOperation op,
                       const char *symbol) {
  MlirContext context = renaming->context;
  MlirAttribute old = attributeOf(op, "sym_name");
  MlirOperation other = findSymbol(editor, symbol);
  if (other.ptr && !sourceNameOf(editor->task, other))
    refuseAt(editor, op,
             formatIn(editor->task,
                      "its symbol, '%s', is also a binding label in this file",
                      symbol));
  if (!mapPut(&renaming->symbols, mlirIdentifierGet(context, stringOf(old)).ptr,
              0, symbol))
    checkIn(editor->task, NULL);
  // Debugging information takes a procedure's name from this.
  if (isNamed(op, "func.func"))
    mlirOperationSetDiscardableAttributeByName(op, str("fir.internal_name"),
                                               old);
  mlirOperationSetAttributeByName(op, str("sym_name"),
                                  mlirStringAttrGet(context, str(symbol)));
}

/// gfortran's code may assume the widest alignment of any vector. The linker
/// sees to that only for a block with no initial value; others are tuples.
static void alignInitialisedCommon(Editor *editor, MlirOperation op) {
  if (isNamed(op, "fir.global") &&
      mlirTypeIsATuple(mlirTypeAttrGetValue(attributeOf(op, "type"))) &&
      !hasPrefix(stringOf(attributeOf(op, "sym_name")), "_Q"))
    mlirOperationSetAttributeByName(op, str("alignment"),
                                    integerAttribute(&editor->builder, 64, 64));
}

void spellSymbols(Editor *editor) {
  Choice choice = editor->repairer->choice;
  const Choice flang = {abiGetConvention(CONVENTION_FLANG),
                        choice.underscores == FIRABI_UNDERSCORES_NONE
                            ? FIRABI_UNDERSCORES_NONE
                            : FIRABI_UNDERSCORES_USUAL};
  Renaming renaming = {.context = editor->builder.context};
  for (MlirOperation op =
           mlirBlockGetFirstOperation(mlirModuleGetBody(editor->module));
       op.ptr; op = mlirOperationGetNextInBlock(op)) {
    alignInitialisedCommon(editor, op);
    const char *name = sourceNameOf(editor->task, op);
    const char *symbol = name ? spellSymbol(editor->task, choice, name) : NULL;
    if (name && strcmp(symbol, spellSymbol(editor->task, flang, name)) != 0)
      giveSymbol(editor, &renaming, op, symbol);
  }
  if (renaming.symbols.count)
    firOperationRenameReferences(mlirModuleGetOperation(editor->module), lookUp,
                                 &renaming);
  mapDestroy(&renaming.symbols);
}
