// Finds and builds FIR for a repair, on top of the pass's builder.
#ifndef FIRABI_EDITOR_H
#define FIRABI_EDITOR_H

#include "Builder.h"
#include "Repairer.h"

struct Editor {
  Task *task;
  const FirabiTarget *target;
  MlirModule module;
  MlirSymbolTable symbols;
  Builder builder;
  MlirType word;        ///< The integer as wide as a pointer.
  Repairer *repairer;   ///< Only in an Edit.
  MlirLocation refusal; ///< The latest; null if there is none.
};

/// `module` may be null, if only operations inside a function are to be built.
void openEditor(Editor *editor, const Repairer *repairer, MlirContext context,
                MlirModule module);
/// For a hook that builds operations where flang is making FIR.
void openEditorAt(Editor *editor, const Repairer *repairer, FlangPosition at);
void closeEditor(Editor *editor);

/// Says `text` at the line of `op`, and fails the job.
void refuseAt(Editor *editor, MlirOperation op, const char *text);
/// The same, with the text "`what` on TARGET, which `why`".
void refuse(Editor *editor, MlirOperation op, const char *what,
            const char *why);

typedef struct Operations {
  MlirOperation *items;
  size_t count;
} Operations;

/// All in the module that have a name, in the order of the text.
Operations findOperations(Editor *editor, const char *name);
Operations findCalls(Editor *editor, const char *callee);
/// Null if the module has no such symbol.
MlirOperation findSymbol(const Editor *editor, const char *name);
/// The function or global that an operation's attribute names; or null.
MlirOperation referentOf(const Editor *editor, MlirOperation op,
                         const char *attribute);
MlirValue withoutConversions(const Editor *editor, MlirValue value);

/// Gives the users of `op`'s result `value` instead, and destroys `op`.
static inline void replaceResult(MlirOperation op, MlirValue value) {
  mlirValueReplaceAllUsesOfWith(resultOf(op), value);
  mlirOperationDestroy(op);
}

static inline bool isHalf(MlirType type) {
  return mlirTypeIsAF16(type) || mlirTypeIsABF16(type);
}

static inline size_t numInputsOf(MlirType function) {
  return (size_t)mlirFunctionTypeGetNumInputs(function);
}
/// A copy, which the caller may change.
MlirType *inputsOf(Editor *editor, MlirType function);
/// Null if it has none.
static inline MlirType resultTypeOf(MlirType function) {
  return mlirFunctionTypeGetNumResults(function)
             ? mlirFunctionTypeGetResult(function, 0)
             : (MlirType){0};
}

/// Adds a function that only this module sees, and goes to its empty entry.
/// `result` may be null.
MlirOperation beginFunction(Editor *editor, const char *name, MlirType result,
                            const MlirType *inputs, size_t count);
/// Adds a global that only this module sees, and goes to its empty initializer.
void beginGlobal(Editor *editor, const char *name, MlirType type);

/// Adds a block to the current function. `argument` may be null.
MlirBlock addBlock(Editor *editor, MlirType argument);
static inline void goTo(Editor *editor, MlirBlock block) {
  editor->builder.at.block = block;
  editor->builder.at.before = (MlirOperation){0};
}
static inline MlirValue argumentOf(const Editor *editor, size_t index) {
  return mlirBlockGetArgument(editor->builder.at.block, (intptr_t)index);
}

/// `value` is for the block's argument, or null.
void branch(Editor *editor, MlirBlock to, MlirValue value);
/// Branches if `condition` holds; otherwise goes on, in a new block.
void branchIf(Editor *editor, MlirValue condition, MlirBlock to,
              MlirValue value);

/// arith.cmpi's numbers.
typedef enum Comparison {
  EQUAL = 0,
  UNEQUAL = 1,
  LESS = 2,
  NOT_GREATER = 3,
  BELOW = 6, ///< Unsigned.
} Comparison;
MlirValue compare(Editor *editor, Comparison how, MlirValue a, MlirValue b);
/// An operation on two integers of one type.
MlirValue combine(Editor *editor, OpKind kind, MlirValue a, MlirValue b);
/// `condition` is an i1.
MlirValue selectValue(Editor *editor, MlirValue condition, MlirValue yes,
                      MlirValue no);
/// A constant of the type of `like`.
MlirValue constantLike(Editor *editor, MlirValue like, int64_t number);

MlirValue addressOf(Editor *editor, const char *symbol, MlirType type);
/// Adds a string to the module, and gives its address.
MlirValue addressOfText(Editor *editor, const char *text);
/// The word at `offset` bytes from the address in the word `base`.
MlirValue addressAt(Editor *editor, MlirValue base, unsigned offset);

/// Calls the function whose address is the first operand, or `symbol` if that
/// is not NULL. A symbol that the module lacks is taken from the C library.
MlirOperation buildCall(Editor *editor, const char *symbol, MlirType result,
                        const MlirValue *operands, size_t count);

#endif
