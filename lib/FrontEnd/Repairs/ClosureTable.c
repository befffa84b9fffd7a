#include "ClosureTable.h"

#include "mlir-c/Dialect/LLVM.h"

/// In the place of a link. Entries are taken from the start, so a search can
/// stop at the first that was never used.
enum { NEVER_USED, RELEASED };

/// LLVM's numbers.
enum { ACQUIRE = 4, RELEASE = 5, ACQUIRE_AND_RELEASE = 6 };

static MlirValue addressOfField(Editor *editor, MlirValue table,
                                MlirValue number, EntryField field) {
  unsigned word = firabiTargetGetPointerSize(editor->target);
  MlirValue start = combine(editor, OP_MULI, number,
                            constantLike(editor, number, INT64_C(2) * word));
  return addressAt(editor, combine(editor, OP_ADDI, table, start),
                   field * word);
}

static MlirAttribute number64(const Editor *editor, unsigned number) {
  return integerAttribute(&editor->builder, 64, number);
}

MlirValue loadField(Editor *editor, MlirValue table, MlirValue number,
                    EntryField field) {
  unsigned word = firabiTargetGetPointerSize(editor->target);
  return BUILD(&editor->builder, OP_LLVM_LOAD, .results = {editor->word},
               .operands = {addressOfField(editor, table, number, field)},
               .attributes = {{"ordering", number64(editor, ACQUIRE)},
                              {"alignment", number64(editor, word)}});
}

/// A loop over a table, whose body is being built.
typedef struct Sweep {
  MlirBlock head;
  MlirValue table, number, next, link;
} Sweep;

static MlirValue isAt(Editor *editor, MlirValue value, unsigned number) {
  return compare(editor, EQUAL, value, constantLike(editor, value, number));
}

/// Past the last entry, it goes to `end`.
static Sweep beginSweep(Editor *editor, MlirValue table, MlirBlock end) {
  Sweep sweep = {addBlock(editor, editor->word), .table = table};
  branch(editor, sweep.head, constantLike(editor, table, 0));
  goTo(editor, sweep.head);
  sweep.number = argumentOf(editor, 0);
  branchIf(editor, isAt(editor, sweep.number, numEntriesOf(editor)), end,
           (MlirValue){0});
  sweep.next =
      combine(editor, OP_ADDI, sweep.number, constantLike(editor, table, 1));
  sweep.link = loadField(editor, table, sweep.number, ENTRY_LINK);
  return sweep;
}

/// The body is run for just the entries that hold `link`.
static Sweep beginSearch(Editor *editor, MlirValue table, MlirValue link,
                         MlirBlock end) {
  Sweep sweep = beginSweep(editor, table, end);
  branchIf(editor, isAt(editor, sweep.link, NEVER_USED), end, (MlirValue){0});
  branchIf(editor, compare(editor, UNEQUAL, sweep.link, link), sweep.head,
           sweep.next);
  return sweep;
}

static void storeField(Editor *editor, Sweep sweep, EntryField field,
                       MlirValue value) {
  unsigned word = firabiTargetGetPointerSize(editor->target);
  BUILD(&editor->builder, OP_LLVM_STORE,
        .operands = {value,
                     addressOfField(editor, sweep.table, sweep.number, field)},
        .attributes = {{"ordering", number64(editor, RELEASE)},
                       {"alignment", number64(editor, word)}});
}

/// Gives whether this thread was the one to put `link` in the entry.
static MlirValue claim(Editor *editor, Sweep sweep, MlirValue link) {
  Builder *builder = &editor->builder;
  MlirType members[] = {editor->word, integerType(builder, 1)};
  MlirValue outcome =
      BUILD(builder, OP_LLVM_CMPXCHG,
            .results = {mlirLLVMStructTypeLiteralGet(builder->context, 2,
                                                     members, false)},
            .operands = {addressOfField(editor, sweep.table, sweep.number,
                                        ENTRY_LINK),
                         sweep.link, link},
            .attributes = {
                {"success_ordering", number64(editor, ACQUIRE_AND_RELEASE)},
                {"failure_ordering", number64(editor, ACQUIRE)}});
  return rwExtractMember(builder, outcome, members[1], (uint32_t[]){1}, 1);
}

/// The program need not have been linked with the Fortran runtime.
static void endProgram(Editor *editor) {
  Builder *builder = &editor->builder;
  OS os = editor->target->system.os;
  if (os != OS_NONE && os != OS_AMDHSA && os != OS_CUDA) {
    const char *message = formatIn(
        editor->task,
        "fatal Fortran error: more than %u internal procedures with one "
        "interface are in use as arguments or pointer targets\n",
        numEntriesOf(editor));
    MlirType integer = integerType(builder, 32);
    MlirValue arguments[] = {
        rwConstant(builder, integer, 2), addressOfText(editor, message),
        rwConstant(builder, editor->word, strlen(message))};
    buildCall(editor, "write", editor->word, arguments, 3);
    buildCall(editor, "exit", (MlirType){0}, arguments, 1);
  }
  rwBuild(builder, OP_LLVM_TRAP, &(OpParts){0});
  rwBuild(builder, OP_UNREACHABLE, &(OpParts){0});
}

static void defineTake(Editor *editor) {
  MlirType word = editor->word;
  beginFunction(editor, TAKE_ENTRY, word, (MlirType[]){word, word, word}, 3);
  MlirValue table = argumentOf(editor, 0);
  MlirValue link = argumentOf(editor, 1);
  MlirValue procedure = argumentOf(editor, 2);
  MlirBlock done = addBlock(editor, word);
  MlirBlock isNew = addBlock(editor, (MlirType){0});
  MlirBlock isFull = addBlock(editor, (MlirType){0});
  MlirBlock isWon = addBlock(editor, (MlirType){0});

  Sweep sweep = beginSearch(editor, table, link, isNew);
  MlirValue held = loadField(editor, table, sweep.number, ENTRY_PROCEDURE);
  branchIf(editor, compare(editor, EQUAL, held, procedure), done, sweep.number);
  branch(editor, sweep.head, sweep.next);

  goTo(editor, isNew);
  sweep = beginSweep(editor, table, isFull);
  branchIf(
      editor,
      compare(editor, BELOW, constantLike(editor, link, RELEASED), sweep.link),
      sweep.head, sweep.next);
  branchIf(editor, claim(editor, sweep, link), isWon, (MlirValue){0});
  branch(editor, sweep.head, sweep.next);
  goTo(editor, isWon);
  storeField(editor, sweep, ENTRY_PROCEDURE, procedure);
  branch(editor, done, sweep.number);

  goTo(editor, done);
  BUILD(&editor->builder, OP_RETURN, .operands = {argumentOf(editor, 0)});
  goTo(editor, isFull);
  endProgram(editor);
}

static void defineRelease(Editor *editor) {
  MlirType word = editor->word;
  beginFunction(editor, RELEASE_ENTRIES, (MlirType){0},
                (MlirType[]){word, word}, 2);
  MlirValue table = argumentOf(editor, 0);
  MlirBlock done = addBlock(editor, (MlirType){0});
  Sweep sweep = beginSearch(editor, table, argumentOf(editor, 1), done);
  // Otherwise a search could take the next owner for this one.
  storeField(editor, sweep, ENTRY_PROCEDURE, constantLike(editor, table, 0));
  storeField(editor, sweep, ENTRY_LINK, constantLike(editor, table, RELEASED));
  branch(editor, sweep.head, sweep.next);
  goTo(editor, done);
  rwBuild(&editor->builder, OP_RETURN, &(OpParts){0});
}

void defineTableFunctions(Editor *editor) {
  defineTake(editor);
  defineRelease(editor);
}
