#include "ReadLeaves.h"

/// Bit i stands for leaf i.
typedef uint64_t LeafSet;

typedef struct Reader {
  Builder *builder;
  Leaves *leaves;
  bool onlyConstants, failed;
} Reader;

static bool contains(LeafSet set, size_t index) { return set >> index & 1; }

/// A coordinate is a number, or a field's name followed by its record's type.
static bool readPath(MlirAttribute coor, Path *path) {
  path->length = 0;
  intptr_t count = mlirArrayAttrGetNumElements(coor);
  for (intptr_t i = 0; i < count; ++i) {
    MlirAttribute step = mlirArrayAttrGetElement(coor, i);
    uint64_t index = 0;
    if (!firAttributeGetBits(step, &index)) {
      ++i;
      if (i == count || !mlirAttributeIsAType(mlirArrayAttrGetElement(coor, i)))
        return false;
      MlirType record = mlirTypeAttrGetValue(mlirArrayAttrGetElement(coor, i));
      while (firTypeIsARecord(record) &&
             index < firRecordTypeGetNumFields(record) &&
             !mlirStringRefEqual(firRecordTypeGetFieldName(record, index),
                                 stringOf(step)))
        ++index;
    }
    if (path->length == MAX_PATH)
      return false;
    path->steps[path->length++] = (uint32_t)index;
  }
  return true;
}

/// Those of `set` whose steps after `depth` lie from `first` to `last`, in the
/// order of memory. `whole` becomes false if the steps lead into a leaf.
static LeafSet selectRange(const Leaves *leaves, LeafSet set, unsigned depth,
                           const Path *first, const Path *last, bool *whole) {
  LeafSet selected = 0;
  for (size_t i = 0; i < leaves->count; ++i) {
    if (!contains(set, i))
      continue;
    const Path *path = &leaves->paths[i];
    unsigned length = (unsigned)minOf(first->length, path->length - depth);
    int fromFirst = 0;
    int fromLast = 0;
    for (unsigned j = 0; j < length; ++j) {
      uint32_t step = path->steps[depth + j];
      if (step != first->steps[j])
        fromFirst = step < first->steps[j] ? -1 : 1;
      if (step != last->steps[j])
        fromLast = step < last->steps[j] ? -1 : 1;
    }
    if (fromFirst >= 0 && fromLast <= 0) {
      selected |= UINT64_C(1) << i;
      *whole &= length == first->length;
    }
  }
  return selected;
}

/// The members that an insertion writes; false where that is not plain.
static bool insertedRange(MlirOperation op, OpKind kind, Path *first,
                          Path *last) {
  MlirAttribute coor = attributeOf(op, "coor");
  if (kind == OP_INSERT_VALUE) {
    bool isPlain = readPath(coor, first);
    *last = *first;
    return isPlain;
  }
  uint64_t rank = (uint64_t)mlirElementsAttrGetNumElements(coor) / 2;
  if (rank > MAX_PATH)
    return false;
  first->length = last->length = (unsigned)rank;
  for (uint64_t i = 0; i < rank; ++i) {
    first->steps[i] =
        (uint32_t)mlirDenseElementsAttrGetIndexValue(coor, (intptr_t)(2 * i));
    last->steps[i] = (uint32_t)mlirDenseElementsAttrGetIndexValue(
        coor, (intptr_t)(2 * i + 1));
  }
  return true;
}

static bool constantBits(const Builder *builder, MlirValue value,
                         uint64_t *bits) {
  MlirOperation op = definitionOf(value);
  OpKind kind = rwKindOf(builder, op);
  MlirType type = mlirValueGetType(value);
  *bits = 0;
  if (kind == OP_ZERO_BITS)
    return true;
  if (kind == OP_CONSTANT)
    return !mlirTypeIsAIndex(type) &&
           firAttributeGetBits(attributeOf(op, "value"), bits);
  if (kind == OP_CONVERT && firTypeIsALogical(type) &&
      constantBits(builder, mlirOperationGetOperand(op, 0), bits)) {
    *bits = *bits != 0;
    return true;
  }
  if (kind != OP_STRING_LIT || stringOf(attributeOf(op, "value")).length != 1)
    return false;
  *bits = (unsigned char)*stringOf(attributeOf(op, "value")).data;
  return true;
}

/// Reads leaves out of a value whose making cannot be looked into.
static void readOpaque(Reader *reader, MlirValue value, LeafSet set,
                       unsigned depth) {
  for (size_t i = 0; i < reader->leaves->count; ++i) {
    if (!contains(set, i))
      continue;
    Operand *operand = &reader->leaves->operands[i];
    const Path *path = &reader->leaves->paths[i];
    MlirOperation op = definitionOf(value);
    OpKind kind = rwKindOf(reader->builder, op);
    if (kind == OP_COMPLEX_CONSTANT)
      operand->isConstant = firAttributeGetBits(
          mlirArrayAttrGetElement(attributeOf(op, "value"), path->steps[depth]),
          &operand->bits);
    else if (path->length == depth || kind == OP_ZERO_BITS)
      operand->isConstant =
          constantBits(reader->builder, value, &operand->bits);
    if (operand->isConstant)
      continue;
    reader->failed = reader->onlyConstants;
    if (reader->failed)
      return;
    operand->value =
        path->length == depth
            ? value
            : BUILD(reader->builder, OP_EXTRACT_VALUE,
                    .results = {operand->type}, .operands = {value},
                    .attributes = {
                        {"coor", rwCoordinates(reader->builder, path, depth)}});
  }
}

/// Reads `set`, whose leaves have `depth` steps in common, from `value`. Later
/// insertions hide earlier ones, so the chain is followed backwards.
static void readFrom(Reader *reader, MlirValue value, LeafSet set,
                     unsigned depth) {
  while (set && !reader->failed) {
    MlirOperation op = definitionOf(value);
    OpKind kind = rwKindOf(reader->builder, op);
    Path first = {.length = 1};
    Path last = first;
    MlirValue rest = {0};
    bool whole = true;
    if (kind == OP_UNDEFINED)
      return;
    if (kind == OP_COMPLEX_CREATE) {
      LeafSet real =
          selectRange(reader->leaves, set, depth, &first, &last, &whole);
      readFrom(reader, mlirOperationGetOperand(op, 0), real, depth + 1);
      readFrom(reader, mlirOperationGetOperand(op, 1), set & ~real, depth + 1);
      return;
    }
    if ((kind == OP_INSERT_VALUE || kind == OP_INSERT_ON_RANGE) &&
        insertedRange(op, kind, &first, &last))
      rest = mlirOperationGetOperand(op, 0);
    LeafSet inserted = rest.ptr ? selectRange(reader->leaves, set, depth,
                                              &first, &last, &whole)
                                : 0;
    if (!rest.ptr || !whole) {
      readOpaque(reader, value, set, depth);
      return;
    }
    readFrom(reader, mlirOperationGetOperand(op, 1), inserted,
             depth + first.length);
    set &= ~inserted;
    value = rest;
  }
}

static bool readAll(Reader reader, MlirValue source) {
  size_t count = reader.leaves->count;
  if (count)
    readFrom(&reader, source, UINT64_MAX >> (MAX_MOVED_LEAVES - count), 0);
  return !reader.failed;
}

void rwReadLeaves(Builder *builder, MlirValue source, Leaves *leaves) {
  readAll((Reader){builder, leaves, false, false}, source);
}

bool rwReadConstantLeaves(Builder *builder, MlirValue source, Leaves *leaves) {
  return readAll((Reader){builder, leaves, true, false}, source);
}
