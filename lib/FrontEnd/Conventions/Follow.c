// External procedures follow the convention, and so does every procedure value,
// since a call through one cannot tell what it reaches. Module and internal
// procedures keep flang's, and so does what flang's runtime calls. A forwarder
// stands in where one kind is used as the other.
#include "Follow.h"

#include "Forwarders.h"
#include "Locations.h"
#include "Marks.h"

typedef struct Follower {
  Editor *editor;
  const FirabiFortranConvention *rules;
  Importer importer;
  Map shapes; ///< Of the functions, before any of them has changed.
} Follower;

static bool isExternal(const Follower *follower, MlirOperation function) {
  return function.ptr && externalName(follower->editor->task, function);
}

/// Refuses `user` if there is none, unless that is null.
static const Shape *shapeOf(Follower *follower, MlirOperation op,
                            MlirOperation user) {
  Editor *editor = follower->editor;
  bool isKept = !isNamed(op, "fir.call");
  const Shape *shape = isKept ? mapGet(&follower->shapes, op.ptr, 0) : NULL;
  if (shape)
    return shape;
  FirabiError error;
  shape = findShape(editor->task, &follower->importer, follower->rules,
                    interfaceOf(op, editor->module), &error);
  if (shape && isKept && !mapPut(&follower->shapes, op.ptr, 0, shape))
    checkIn(editor->task, NULL);
  if (!shape && user.ptr)
    refuseAt(editor, user,
             formatIn(editor->task, "'%s' cannot follow the %s convention: %s",
                      externalName(editor->task, op), follower->rules->name,
                      error.message));
  return shape;
}

static void keepFlangsConvention(Follower *follower, Use use) {
  Editor *editor = follower->editor;
  MlirValue value = mlirOperationGetOperand(use.op, use.operand);
  MlirOperation function = functionIn(editor, value);
  if (!function.ptr) {
    refuseAt(editor, use.op,
             "under this convention, REDUCE cannot take a dummy procedure or a "
             "procedure pointer");
    return;
  }
  const char *symbol = symbolOf(editor, function);
  if (isExternal(follower, function)) {
    const Shape *shape = shapeOf(follower, function, use.op);
    if (!shape || !shape->differs)
      return;
    symbol = formatIn(editor->task, "firabi.flang.%s.%s", follower->rules->name,
                      symbol);
    if (!findSymbol(editor, symbol).ptr)
      addForwarder(editor, symbol, function, shape->source);
  }
  insertBefore(&editor->builder, use.op);
  mlirOperationSetOperand(use.op, use.operand,
                          rebuildAddress(editor, value, symbol));
}

static void followInAddress(Follower *follower, MlirOperation address) {
  Editor *editor = follower->editor;
  MlirOperation function = referentOf(editor, address, "symbol");
  if (!function.ptr || !isNamed(function, "func.func") ||
      followsC(importProcedure(function).rules))
    return;
  bool isOwn = !isExternal(follower, function);
  const Shape *shape =
      shapeOf(follower, function, isOwn ? (MlirOperation){0} : address);
  if (!shape || !shape->differs)
    return;
  const char *symbol = symbolOf(editor, function);
  if (isOwn)
    symbol =
        formatIn(editor->task, "firabi.%s.%s", follower->rules->name, symbol);
  if (!findSymbol(editor, symbol).ptr)
    reshapeFunction(
        editor, addForwarder(editor, symbol, function, shape->source), shape);
  insertBefore(&editor->builder, address);
  MlirValue made = addressOf(editor, symbol, shape->type);
  // flang finds the host link of an internal procedure by its type.
  for (MlirOpOperand use = mlirValueGetFirstUse(resultOf(address)); use.ptr;
       use = mlirValueGetFirstUse(resultOf(address))) {
    MlirOperation user = mlirOpOperandGetOwner(use);
    mlirOperationSetOperand(
        user, mlirOpOperandGetOperandNumber(use),
        isNamed(user, "fir.emboxproc")
            ? made
            : rwConvert(&editor->builder, made,
                        mlirValueGetType(resultOf(address))));
  }
  mlirOperationDestroy(address);
}

/// Before release 14, gfortran's procedures expect hidden arguments in the
/// order of their dummies, though its calls pass them as firabi does.
static void warnOfOrder(Editor *editor, MlirOperation call,
                        const Shape *shape) {
  size_t lastFlag = 0;
  for (size_t i = 0; i < shape->numArguments; ++i) {
    FirabiArgument argument = shape->arguments[i];
    if (argument.purpose == FIRABI_PURPOSE_PRESENCE)
      lastFlag = argument.dummy;
    if (argument.purpose == FIRABI_PURPOSE_LENGTH &&
        argument.dummy < lastFlag) {
      warnAt(editor->repairer,
             placeOfLocation(editor->task, mlirOperationGetLocation(call)),
             "a string comes before an OPTIONAL argument with VALUE, which a "
             "procedure built by gfortran 13 or earlier receives wrongly from "
             "any caller");
      return;
    }
  }
}

/// The function that a call reaches, even if it has to convert its address.
static MlirOperation calleeOf(const Editor *editor, MlirOperation call) {
  if (hasAttribute(call, "callee"))
    return referentOf(editor, call, "callee");
  MlirValue value =
      withoutConversions(editor, mlirOperationGetOperand(call, 0));
  return isDefinedBy(&editor->builder, value, OP_ADDRESS_OF)
             ? functionIn(editor, value)
             : (MlirOperation){0};
}

static void followInCall(Follower *follower, MlirOperation call) {
  MlirOperation callee = calleeOf(follower->editor, call);
  if (callee.ptr
          ? !isExternal(follower, callee)
          : hasAttribute(call, "callee") || followsC(importCall(call).rules))
    return;
  const Shape *shape = callee.ptr ? shapeOf(follower, callee, call) : NULL;
  // A procedure value with a descriptor can reach only code of flang's.
  if (!hasAttribute(call, "callee"))
    shape = shapeOf(follower, call, (MlirOperation){0});
  if (!shape)
    return;
  if (!callee.ptr || !entryBlockOf(callee).ptr)
    warnOfOrder(follower->editor, call, shape);
  reshapeCall(follower->editor, call, shape);
}

/// f2c passes no length with a character function.
static void checkLengths(Follower *follower, MlirOperation function,
                         const Shape *shape) {
  const Interface *source = &shape->source;
  for (intptr_t i = 0; !shape->rules->procedureLength &&
                       i < mlirFunctionTypeGetNumInputs(source->type);
       ++i)
    if (firTypeIsACharacterProcedureTuple(
            mlirFunctionTypeGetInput(source->type, i)) &&
        !findIn(elementAt(source->arguments, (size_t)i), LENGTH_MARK).ptr)
      refuseAt(follower->editor, function,
               "under the f2c convention, a dummy CHARACTER function needs a "
               "constant length");
}

static void follow(Follower *follower) {
  Editor *editor = follower->editor;
  Operations functions = findOperations(editor, "func.func");
  Operations addresses = findOperations(editor, "fir.address_of");
  Uses uses = findRuntimeUses(editor);
  Operations calls = findOperations(editor, "fir.call");
  for (MlirOperation *op = calls.items; op < calls.items + calls.count; ++op)
    if (!hasAttribute(*op, "callee") && calleeOf(editor, *op).ptr &&
        !isExternal(follower, calleeOf(editor, *op)))
      APPEND(editor->task, &uses, (Use){*op, 0});
  for (size_t i = 0; i < uses.count; ++i)
    keepFlangsConvention(follower, uses.items[i]);
  for (size_t i = 0; i < addresses.count; ++i)
    followInAddress(follower, addresses.items[i]);
  calls = findOperations(editor, "fir.call");
  for (size_t i = 0; i < calls.count; ++i)
    followInCall(follower, calls.items[i]);
  for (size_t i = 0; i < functions.count; ++i) {
    MlirOperation function = functions.items[i];
    MlirOperation user =
        entryBlockOf(function).ptr ? function : (MlirOperation){0};
    const Shape *shape = isExternal(follower, function)
                             ? shapeOf(follower, function, user)
                             : NULL;
    if (shape && user.ptr)
      checkLengths(follower, function, shape);
    if (shape)
      reshapeFunction(editor, function, shape);
  }
}

void followConvention(Editor *editor) {
  Follower follower = {editor, .rules = editor->repairer->choice.rules};
  const FirabiTarget *target = editor->target;
  FirabiError error;
  MlirOperation module = mlirModuleGetOperation(editor->module);
  if (importerInit(&follower.importer,
                   checkIn(editor->task,
                           firabiTargetCreate(firabiTargetGetTriple(target),
                                              NULL, NULL, NULL)),
                   module, &error))
    follow(&follower);
  else
    refuseAt(editor, module, error.message);
  mapDestroy(&follower.shapes);
  importerDestroy(&follower.importer);
}
