#include "Attributes.h"

#include <stdlib.h>

static bool isLLVMAttribute(MlirNamedAttribute attribute) {
  return hasPrefix(mlirIdentifierStr(attribute.name), "llvm.");
}

static bool has(MlirAttribute dictionary, MlirStringRef name) {
  return dictionary.ptr &&
         mlirDictionaryAttrGetElementByName(dictionary, name).ptr;
}

static bool isExtended(MlirAttribute dictionary) {
  return has(dictionary, str("llvm.signext")) ||
         has(dictionary, str("llvm.zeroext"));
}

static intptr_t sizeOf(MlirAttribute dictionary) {
  return dictionary.ptr ? mlirDictionaryAttrGetNumElements(dictionary) : 0;
}

/// A value's own attributes plus the ABI's. LLVM's attributes speak of a type,
/// so they are dropped where it changes. An explicit extension stands: FIR's
/// integers have no sign, and the front end may know better.
static MlirAttribute combine(const Builder *builder, MlirAttribute own,
                             const LoweredValue *value,
                             const LoweredPiece *piece, Party party) {
  MlirAttribute abi = piece->attributes[party];
  FirabiRole role = piece->plan->role;
  bool keepsType =
      value->transfer == TRANSFER_UNCHANGED || value->transfer == TRANSFER_PAIR;
  intptr_t numOwn = sizeOf(own);
  intptr_t numABI = sizeOf(abi);
  if (!numOwn || role == FIRABI_ROLE_LENGTH || role == FIRABI_ROLE_PADDING)
    return abi;
  if (keepsType && !numABI)
    return own;
  MlirNamedAttribute *list = malloc((size_t)(numOwn + numABI) * sizeof *list);
  if (!list) // The ABI's attributes are the ones that must not be lost.
    return abi;
  intptr_t count = 0;
  for (intptr_t i = 0; i < numOwn; ++i) {
    list[count] = mlirDictionaryAttrGetElement(own, i);
    count += keepsType || !isLLVMAttribute(list[count]);
  }
  for (intptr_t i = 0; i < numABI; ++i) {
    list[count] = mlirDictionaryAttrGetElement(abi, i);
    MlirStringRef name = mlirIdentifierStr(list[count].name);
    bool isExtension = mlirStringRefEqual(name, str("llvm.signext")) ||
                       mlirStringRefEqual(name, str("llvm.zeroext"));
    count += !keepsType || !(isExtension ? isExtended(own) : has(own, name));
  }
  MlirAttribute combined = mlirDictionaryAttrGet(builder->context, count, list);
  free(list);
  return combined;
}

static void setDictionaries(const Builder *builder, MlirOperation op,
                            const char *name, MlirAttribute *list,
                            size_t count) {
  MlirAttribute empty = mlirDictionaryAttrGet(builder->context, 0, NULL);
  bool any = false;
  for (size_t i = 0; i < count; ++i) {
    list[i] = list[i].ptr ? list[i] : empty;
    any |= list[i].ptr != empty.ptr;
  }
  mlirOperationSetInherentAttributeByName(
      op, str(name),
      any ? mlirArrayAttrGet(builder->context, (intptr_t)count, list)
          : (MlirAttribute){0});
}

void rwMoveAttributes(const Builder *builder, MlirOperation op,
                      const Lowering *lowering) {
  MlirAttribute *scratch = lowering->dictionaries;
  MlirAttribute arguments = attributeOf(op, "arg_attrs");
  MlirAttribute results = attributeOf(op, "res_attrs");
  // What it promised of memory no longer holds.
  if (lowering->usesMemory && hasAttribute(op, "memory_effects")) {
    mlirOperationRemoveDiscardableAttributeByName(op, str("memory_effects"));
    mlirOperationSetInherentAttributeByName(op, str("memory_effects"),
                                            (MlirAttribute){0});
  }
  if (!arguments.ptr && !results.ptr && !lowering->addsAttributes)
    return;
  // A declaration speaks for the calls of it.
  Party party = entryBlockOf(op).ptr ? PARTY_CALLEE : PARTY_CALLER;
  for (size_t i = 0; i < lowering->numArguments; ++i) {
    const LoweredValue *value = &lowering->arguments[i];
    for (size_t j = 0; j < value->numPieces; ++j)
      scratch[value->pieces[j].index] = combine(
          builder, elementAt(arguments, i), value, &value->pieces[j], party);
  }
  const LoweredValue *result = &lowering->result;
  if (result->layout) {
    MlirAttribute combined = {0};
    if (result->numPieces)
      combined = combine(builder, elementAt(results, 0), result, result->pieces,
                         party);
    bool isHidden = result->transfer == TRANSFER_MEMORY;
    if (isHidden)
      scratch[0] = combined;
    setDictionaries(builder, op, "res_attrs", &combined, !isHidden);
  }
  setDictionaries(builder, op, "arg_attrs", scratch, lowering->numParameters);
}
