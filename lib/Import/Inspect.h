// Short forms of the questions that are asked of MLIR most.
#ifndef FIRABI_INSPECT_H
#define FIRABI_INSPECT_H

#include "Arena.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"
#include <string.h>

static inline MlirStringRef str(const char *text) {
  return mlirStringRefCreate(text, strlen(text));
}

/// For printf's "%.*s".
#define SPELLED(ref) (int)(ref).length, (ref).data

static inline MlirAttribute attributeOf(MlirOperation op, const char *name) {
  MlirAttribute inherent =
      mlirOperationGetInherentAttributeByName(op, str(name));
  return inherent.ptr
             ? inherent
             : mlirOperationGetDiscardableAttributeByName(op, str(name));
}

static inline bool hasAttribute(MlirOperation op, const char *name) {
  return attributeOf(op, name).ptr != NULL;
}

/// Both take a null attribute, and give one for what is not there.
static inline MlirAttribute elementAt(MlirAttribute array, size_t index) {
  return array.ptr && (intptr_t)index < mlirArrayAttrGetNumElements(array)
             ? mlirArrayAttrGetElement(array, (intptr_t)index)
             : (MlirAttribute){0};
}
static inline MlirAttribute findIn(MlirAttribute dictionary, const char *name) {
  return dictionary.ptr
             ? mlirDictionaryAttrGetElementByName(dictionary, str(name))
             : dictionary;
}

/// Empty unless `attribute` is a string.
static inline MlirStringRef stringOf(MlirAttribute attribute) {
  return attribute.ptr && mlirAttributeIsAString(attribute)
             ? mlirStringAttrGetValue(attribute)
             : str("");
}

static inline bool hasPrefix(MlirStringRef text, const char *prefix) {
  return text.length >= strlen(prefix) &&
         !memcmp(text.data, prefix, strlen(prefix));
}

static inline bool isNamed(MlirOperation op, const char *name) {
  return mlirStringRefEqual(mlirIdentifierStr(mlirOperationGetName(op)),
                            str(name));
}

static inline MlirValue resultOf(MlirOperation op) {
  return mlirOperationGetResult(op, 0);
}

/// Null for an operation with no region, or with an empty one.
static inline MlirBlock entryBlockOf(MlirOperation op) {
  MlirRegion region = mlirOperationGetFirstRegion(op);
  return region.ptr ? mlirRegionGetFirstBlock(region) : (MlirBlock){0};
}

/// Null for a block argument.
static inline MlirOperation definitionOf(MlirValue value) {
  return mlirValueIsAOpResult(value) ? mlirOpResultGetOwner(value)
                                     : (MlirOperation){0};
}

static inline bool isUnused(MlirValue value) {
  return mlirOpOperandIsNull(mlirValueGetFirstUse(value));
}

/// A NUL-terminated copy, or NULL.
static inline char *copyString(Arena *arena, MlirStringRef text) {
  char *copy = arenaAllocate(arena, text.length + 1, 1);
  if (copy && text.length)
    memcpy(copy, text.data, text.length);
  return copy;
}

#endif
