#include "Thunks.h"

#include "FIROperations.h"
#include "Inspect.h"
#include "Patterns.h"
#include "TargetSpec.h"
#include "ThunkTables.h"
#include "Tool.h"

#include "mlir-c/Diagnostics.h"

#include <stdlib.h>

static bool hasTrampolines(const FirabiTarget *target) {
  const char *triple = firabiTargetGetTriple(target);
  size_t length = strcspn(triple, "-");
  OS os = target->system.os;
  if (abiMatchesAny(triple, length, "x86_64 i686"))
    return os != OS_WINDOWS && os != OS_UEFI && os != OS_DARWIN &&
           !(target->system.traits & TRAIT_X32);
  return os == OS_AIX ||
         (os == OS_LINUX &&
          abiMatchesAny(triple, length, "aarch64 riscv64 powerpc64le"));
}

typedef struct Operations {
  MlirOperation *items;
  size_t count;
} Operations;

static void add(Operations *list, MlirOperation op) {
  list->items =
      checkMemory(realloc(list->items, (list->count + 1) * sizeof op));
  list->items[list->count++] = op;
}

static bool calls(MlirOperation op, const char *name) {
  MlirAttribute callee =
      isNamed(op, "fir.call") ? attributeOf(op, "callee") : (MlirAttribute){0};
  return callee.ptr &&
         mlirStringRefEqual(mlirSymbolRefAttrGetRootReference(callee),
                            str(name));
}

static bool collectTrampoline(MlirOperation call, size_t name, void *list) {
  (void)name;
  if (calls(call, "llvm.init.trampoline"))
    add(list, call);
  return false;
}

static MlirOperation procedureOf(MlirOperation init, MlirSymbolTable symbols) {
  MlirOperation op = definitionOf(mlirOperationGetOperand(init, 1));
  while (op.ptr && isNamed(op, "fir.convert"))
    op = definitionOf(mlirOperationGetOperand(op, 0));
  if (!op.ptr || !isNamed(op, "fir.address_of"))
    return (MlirOperation){0};
  return mlirSymbolTableLookup(
      symbols, mlirSymbolRefAttrGetRootReference(attributeOf(op, "symbol")));
}

/// flang makes a trampoline in two calls; the second gives its address.
static bool replaceTrampoline(MlirModule module, MlirOperation init,
                              MlirSymbolTable symbols, Operations *served) {
  MlirOperation procedure = procedureOf(init, symbols);
  MlirOperation adjust = init;
  while (adjust.ptr && !calls(adjust, "llvm.adjust.trampoline"))
    adjust = mlirOperationGetNextInBlock(adjust);
  if (!procedure.ptr || !adjust.ptr) {
    mlirEmitError(
        mlirOperationGetLocation(init),
        "this internal procedure cannot be an argument on this target");
    return false;
  }
  size_t index = 0;
  while (index < served->count && served->items[index].ptr != procedure.ptr)
    ++index;
  if (index == served->count) {
    add(served, procedure);
    addThunkTable(module, procedure, index);
  }
  mlirOperationSetInherentAttributeByName(
      adjust, str("callee"), takerOfTable(mlirModuleGetContext(module), index));
  mlirOperationSetOperand(adjust, 0, mlirOperationGetOperand(init, 2));
  mlirOperationDestroy(init);
  return true;
}

bool replaceTrampolines(MlirModule module, const FirabiTarget *target) {
  if (hasTrampolines(target))
    return true;
  MlirOperation top = mlirModuleGetOperation(module);
  MlirIdentifier call =
      mlirIdentifierGet(mlirModuleGetContext(module), str("fir.call"));
  Operations trampolines = {0};
  Operations served = {0};
  firOperationVisitNamed(top, &call, 1, collectTrampoline, &trampolines);
  MlirSymbolTable symbols = mlirSymbolTableCreate(top);
  bool replaced = true;
  for (size_t i = 0; i < trampolines.count; ++i)
    replaced &=
        replaceTrampoline(module, trampolines.items[i], symbols, &served);
  mlirSymbolTableDestroy(symbols);
  free(trampolines.items);
  free(served.items);
  return replaced;
}
