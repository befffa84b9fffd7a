// flang makes the storage of an EQUIVALENCE an array of bytes, aligned to one,
// and then uses its members as if they were aligned. Arm, MIPS and SPARC trap.
#include "Repairs.h"

#include "Editor.h"

/// The member of a storage that needs the most alignment.
typedef struct Need {
  MlirOperation storage; ///< A fir.alloca or a fir.global.
  MlirType scalar;
  uint64_t size, offset;
} Need;

static Need needOf(const Editor *editor, MlirOperation declare) {
  MlirType type = firTypeGetPointee(mlirValueGetType(resultOf(declare)));
  if (type.ptr && firTypeIsASequence(type))
    type = firSequenceTypeGetElement(type);
  if (type.ptr && mlirTypeIsAComplex(type))
    type = mlirComplexTypeGetElementType(type);
  if (!type.ptr || firTypeIsACharacter(type))
    return (Need){0};
  // No record needs more than the widest scalar.
  uint64_t size = mlirTypeIsAInteger(type)  ? mlirIntegerTypeGetWidth(type) / 8
                  : mlirTypeIsAFloat(type)  ? mlirFloatTypeGetWidth(type) / 8
                  : firTypeIsALogical(type) ? firLogicalTypeGetKind(type)
                                            : 0;
  Need need = {.scalar = type, .size = isPowerOfTwo(size) ? size : 16};
  if (!size)
    need.scalar = integerType(&editor->builder, 128);
  MlirAttribute offset = attributeOf(declare, "storage_offset");
  if (size && offset.ptr)
    firAttributeGetBits(offset, &need.offset);
  return need;
}

/// Null unless `declare` is of a member of an EQUIVALENCE outside COMMON.
static MlirOperation storageOf(const Editor *editor, MlirOperation declare) {
  enum { STORAGE = 4 }; // Among the groups of its operands.
  MlirAttribute groups = attributeOf(declare, "operandSegmentSizes");
  if (!mlirDenseI32ArrayGetElement(groups, STORAGE))
    return (MlirOperation){0};
  MlirOperation op = definitionOf(mlirOperationGetOperand(
      declare, mlirOperationGetNumOperands(declare) - 1));
  OpKind kind = rwKindOf(&editor->builder, op);
  if (kind == OP_ADDRESS_OF)
    op = referentOf(editor, op, "symbol");
  return kind == OP_ALLOCA ||
                 (kind == OP_ADDRESS_OF && op.ptr &&
                  hasPrefix(stringOf(attributeOf(op, "sym_name")), "_Q"))
             ? op
             : (MlirOperation){0};
}

/// 0 unless `type` is an array of bytes.
static uint64_t bytesIn(const Editor *editor, MlirAttribute attribute) {
  MlirType type = mlirTypeAttrGetValue(attribute);
  return firTypeIsASequence(type) && firSequenceTypeGetRank(type) == 1 &&
                 mlirTypeEqual(firSequenceTypeGetElement(type),
                               integerType(&editor->builder, 8))
             ? (uint64_t)firSequenceTypeGetExtent(type, 0)
             : 0;
}

/// Gives `op` a result of another type, and its users the byte at `skipped`.
static void retype(Editor *editor, MlirOperation op, MlirType type,
                   uint64_t skipped) {
  Builder *builder = &editor->builder;
  MlirValue address = resultOf(op);
  MlirType old = mlirValueGetType(address);
  mlirValueSetType(address, firReferenceTypeGet(type));
  insertAfter(builder, op);
  MlirValue start =
      BUILD(builder, OP_CONVERT, .results = {old}, .operands = {address});
  MlirOperation first = definitionOf(start);
  if (skipped)
    start = rwConvert(
        builder,
        BUILD(builder, OP_COORDINATE_OF,
              .results = {firReferenceTypeGet(integerType(builder, 8))},
              .operands = {start, rwConstant(builder, editor->word, skipped)},
              .attributes = {{"baseType", mlirTypeAttrGet(old)}}),
        old);
  mlirValueReplaceAllUsesExcept(address, start, 1, &first);
}

static void alignLocal(Editor *editor, Need need, uint64_t skipped) {
  uint64_t size = bytesIn(editor, attributeOf(need.storage, "in_type"));
  if (!size)
    return;
  // A REAL(10) may take as few as 12 bytes.
  bool isX87 =
      mlirTypeIsAFloat(need.scalar) && mlirFloatTypeGetWidth(need.scalar) == 80;
  uint64_t count = divideCeil(size + skipped, isX87 ? 12 : need.size);
  MlirType type = firSequenceTypeGet(need.scalar, (int64_t)count);
  mlirOperationSetInherentAttributeByName(need.storage, str("in_type"),
                                          mlirTypeAttrGet(type));
  retype(editor, need.storage, type, skipped);
}

static void alignGlobal(Editor *editor, MlirOperation global) {
  mlirOperationSetAttributeByName(global, str("alignment"),
                                  integerAttribute(&editor->builder, 64, 16));
}

/// Only one that no other file sees, and that has no initial value, can move.
static void shiftGlobal(Editor *editor, MlirOperation global,
                        uint64_t skipped) {
  uint64_t size = bytesIn(editor, attributeOf(global, "type"));
  MlirBlock body = entryBlockOf(global);
  if (!size || !body.ptr ||
      !hasPrefix(stringOf(attributeOf(global, "linkName")), "internal") ||
      !isNamed(mlirBlockGetFirstOperation(body), "fir.zero_bits"))
    return;
  MlirType type = firSequenceTypeGet(integerType(&editor->builder, 8),
                                     (int64_t)(size + skipped));
  mlirOperationSetInherentAttributeByName(global, str("type"),
                                          mlirTypeAttrGet(type));
  mlirValueSetType(resultOf(mlirBlockGetFirstOperation(body)), type);
  Operations all = findOperations(editor, "fir.address_of");
  for (size_t i = 0; i < all.count; ++i)
    if (referentOf(editor, all.items[i], "symbol").ptr == global.ptr)
      retype(editor, all.items[i], type, skipped);
}

void alignEquivalences(Editor *editor) {
  struct {
    Need *items;
    size_t count;
  } needs = {0};
  Operations all = findOperations(editor, "fir.declare");
  for (size_t i = 0; i < all.count; ++i) {
    MlirOperation storage = storageOf(editor, all.items[i]);
    Need need = storage.ptr ? needOf(editor, all.items[i]) : (Need){0};
    if (need.size < 2)
      continue;
    need.storage = storage;
    size_t known = needs.count;
    while (known && needs.items[known - 1].storage.ptr != storage.ptr)
      --known;
    if (!known)
      APPEND(editor->task, &needs, need);
    else if (need.size > needs.items[known - 1].size)
      needs.items[known - 1] = need;
  }
  for (const Need *need = needs.items; need < needs.items + needs.count;
       ++need) {
    uint64_t skipped = -need->offset % need->size;
    if (isNamed(need->storage, "fir.alloca")) {
      alignLocal(editor, *need, skipped);
      continue;
    }
    alignGlobal(editor, need->storage);
    if (skipped)
      shiftGlobal(editor, need->storage, skipped);
  }
  // A module need not use its own, so any array of bytes there may be one.
  for (MlirOperation op =
           mlirBlockGetFirstOperation(mlirModuleGetBody(editor->module));
       op.ptr; op = mlirOperationGetNextInBlock(op))
    if (isNamed(op, "fir.global") && !hasAttribute(op, "linkName") &&
        !hasAttribute(op, "alignment") && entryBlockOf(op).ptr &&
        bytesIn(editor, attributeOf(op, "type")) > 1)
      alignGlobal(editor, op);
}
