// flang knows a derived type by the address of its description. Each object has
// a copy, and Windows does not merge those of a program and its DLLs. So each
// description is named by its symbol, which starts with "_Q" as no type's own
// name can, and two with one such name are the same. The runtime agrees.
#include "Editor.h"
#include "Repairs.h"
#include "Words.h"

static const char isSameType[] = "firabi.isSameType";

/// flang's description of a type starts with a descriptor of 64 bytes. That of
/// its name follows.
enum { NAME_ADDRESS = 64, NAME_LENGTH = 72 };

/// The fir.rebox that gives a description its name; or null.
static MlirOperation findName(const Editor *editor, MlirOperation global) {
  for (MlirOperation op = mlirBlockGetFirstOperation(entryBlockOf(global));
       op.ptr; op = mlirOperationGetNextInBlock(op))
    if (rwKindOf(&editor->builder, op) == OP_INSERT_VALUE &&
        mlirStringRefEqual(
            stringOf(mlirArrayAttrGetElement(attributeOf(op, "coor"), 0)),
            str("name")))
      return definitionOf(mlirOperationGetOperand(op, 1));
  return (MlirOperation){0};
}

static void nameBySymbol(Editor *editor, MlirOperation global,
                         const char *symbol) {
  MlirOperation rebox = findName(editor, global);
  MlirOperation embox = rebox.ptr && isNamed(rebox, "fir.rebox")
                            ? definitionOf(mlirOperationGetOperand(rebox, 0))
                            : (MlirOperation){0};
  if (!embox.ptr || !isNamed(embox, "fir.embox")) {
    refuse(editor, global,
           "firabi cannot find this type's name in flang's code",
           "needs it to tell types apart");
    return;
  }
  insertBefore(&editor->builder, rebox);
  MlirValue text = addressOfText(editor, symbol);
  MlirType box = firBoxTypeGet(firTypeGetPointee(mlirValueGetType(text)));
  mlirOperationSetOperand(
      rebox, 0,
      resultOf(firBlockInsertOperationLike(
          mlirOperationGetBlock(rebox), rebox, embox,
          mlirOperationGetLocation(embox), 1, &box, 1, &text)));
}

static MlirValue load(Editor *editor, MlirType type, MlirValue base,
                      unsigned offset) {
  return BUILD(&editor->builder, OP_LLVM_LOAD, .results = {type},
               .operands = {addressAt(editor, base, offset)});
}

/// It takes a description of this module's, and one that may be null.
static void defineComparison(Editor *editor) {
  Builder *builder = &editor->builder;
  MlirType word = editor->word;
  beginFunction(editor, isSameType, integerType(builder, 1),
                (MlirType[]){word, word}, 2);
  MlirValue types[] = {argumentOf(editor, 0), argumentOf(editor, 1)};
  MlirBlock done = addBlock(editor, integerType(builder, 1));
  MlirValue isSame = compare(editor, EQUAL, types[0], types[1]);
  branchIf(editor, isSame, done, isSame);
  branchIf(editor,
           compare(editor, EQUAL, types[1], constantLike(editor, types[1], 0)),
           done, isSame);
  MlirValue names[3];
  MlirValue lengths[2];
  for (size_t i = 0; i < 2; ++i) {
    names[i] = load(editor, builder->pointer, types[i], NAME_ADDRESS);
    lengths[i] = load(editor, word, types[i], NAME_LENGTH);
  }
  branchIf(editor, compare(editor, UNEQUAL, lengths[0], lengths[1]), done,
           isSame);
  names[2] = lengths[0];
  MlirValue order =
      resultOf(buildCall(editor, "memcmp", integerType(builder, 32), names, 3));
  branch(editor, done,
         compare(editor, EQUAL, order, constantLike(editor, order, 0)));
  goTo(editor, done);
  BUILD(builder, OP_RETURN, .operands = {argumentOf(editor, 0)});
}

/// TYPE IS compares the selector's description with the type's, as integers.
static void replaceComparison(Editor *editor, MlirOperation comparison,
                              MlirOperation selector) {
  enum { CFI_TYPE_STRUCT = 42 };
  Builder *builder = &editor->builder;
  if (!findSymbol(editor, isSameType).ptr)
    defineComparison(editor);
  insertBefore(builder, comparison);
  MlirValue types[2] = {{0}};
  for (intptr_t i = 0; i < 2; ++i) {
    MlirValue type = mlirOperationGetOperand(comparison, i);
    types[definitionOf(withoutConversions(editor, type)).ptr == selector.ptr] =
        rwConvert(builder, type, editor->word);
  }
  // The descriptor of an intrinsic type need have no description at all.
  MlirValue code =
      BUILD(builder, OP_BOX_TYPECODE, .results = {integerType(builder, 8)},
            .operands = {mlirOperationGetOperand(selector, 0)});
  MlirValue isDerived =
      compare(editor, EQUAL, code, constantLike(editor, code, CFI_TYPE_STRUCT));
  types[1] = BUILD(
      builder, OP_SELECT, .results = {editor->word},
      .operands = {isDerived, types[1], constantLike(editor, types[1], 0)});
  replaceResult(comparison,
                resultOf(buildCall(editor, isSameType, integerType(builder, 1),
                                   types, 2)));
}

void compareTypesByName(Editor *editor) {
  Operations globals = findOperations(editor, "fir.global");
  for (size_t i = 0; i < globals.count; ++i) {
    MlirOperation global = globals.items[i];
    MlirStringRef name = stringOf(attributeOf(global, "sym_name"));
    const char *symbol = formatIn(editor->task, "%.*s", SPELLED(name));
    if (startsWith(symbol, "_Q") && strstr(symbol, "E.dt.") &&
        entryBlockOf(global).ptr)
      nameBySymbol(editor, global, symbol);
  }
  Operations comparisons = findOperations(editor, "arith.cmpi");
  for (size_t i = 0; i < comparisons.count; ++i)
    for (intptr_t side = 0; side < 2; ++side) {
      MlirOperation source = definitionOf(withoutConversions(
          editor, mlirOperationGetOperand(comparisons.items[i], side)));
      if (source.ptr && isNamed(source, "fir.box_tdesc")) {
        replaceComparison(editor, comparisons.items[i], source);
        break;
      }
    }
}
