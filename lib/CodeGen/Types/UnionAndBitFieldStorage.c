#include "UnionAndBitFieldStorage.h"

#include "LeafSummary.h"
#include "NewType.h"
#include "RecordAsLLVMStruct.h"
#include "TypeContext.h"

typedef struct Store {
  FirabiTypeContext *context;
  FirabiType *record;
  Field *fields;
  FirabiError *error;
} Store;

static bool add(const Store *store, const FirabiType *type, uint64_t offset) {
  store->fields[store->record->numStored++] = (Field){type, offset};
  return type;
}

static const FirabiType *bytesOf(const Store *store, uint64_t size) {
  const FirabiType *byte =
      &store->record->system->builtins.integers[false][0].type;
  return size == 1
             ? byte
             : firabiTypeGetArray(store->context, byte, size, store->error);
}

static uint64_t allocatedSize(const Store *store, uint64_t bytes) {
  return alignTo(bytes, abiLLVMIntegerAlignment(store->record->system, bytes));
}

static const FirabiType *integerOf(const Store *store, uint64_t bytes) {
  if (bytes > UINT16_MAX / 8)
    return bytesOf(store, bytes);
  const TypeSystem *system = store->record->system;
  uint16_t alignment = (uint16_t)abiLLVMIntegerAlignment(system, bytes);
  FirabiType type = {.kind = FIRABI_TYPE_INTEGER,
                     .alignment = alignment,
                     .llvmAlignment = alignment,
                     .size = allocatedSize(store, bytes),
                     .system = system,
                     .llvm = llvmInteger(bytes)};
  NewType *made = abiKeepType(store->context, &type, 1, store->error);
  if (!made)
    return NULL;
  abiSummarizeLeaf(&made->type, made->members);
  return abiInternType(store->context, &made->type, store->error);
}

static bool isLeftOut(const FirabiType *record, uint64_t index) {
  return isZeroWidth(bitsOf(record, index)) ||
         isOmittedField(record->fields[index].type);
}

/// A union is its most aligned member, or the largest of those, and more bytes.
static bool storeUnion(const Store *store, bool hasWholeUnits) {
  const FirabiType *record = store->record;
  const FirabiType *best = NULL;
  for (uint64_t i = 0; i < record->numMembers; ++i) {
    const FirabiType *type = record->fields[i].type;
    FieldBits bits = bitsOf(record, i);
    if (isZeroWidth(bits))
      continue;
    if (isBitField(bits) && !hasWholeUnits &&
        !(type = integerOf(store, divideCeil(bits.width, 8))))
      return false;
    if (!best || type->llvmAlignment > best->llvmAlignment ||
        (type->llvmAlignment == best->llvmAlignment && type->size > best->size))
      best = type;
  }
  uint64_t end = best && best->size <= record->size ? best->size : 0;
  if (best && best->size <= record->size)
    add(store, best, 0);
  return end == record->size ||
         add(store, bytesOf(store, record->size - end), end);
}

/// Bit-fields that one load reaches: those before `next`, in `size` bytes.
typedef struct Unit {
  uint64_t next, size;
  bool isInteger; ///< Otherwise no integer fits there, and it is bytes.
} Unit;

static bool isInRun(const FirabiType *record, uint64_t index) {
  return index < record->numMembers && isBitField(bitsOf(record, index));
}

/// Where the next field with storage starts, from `index` on.
static uint64_t limitFrom(const FirabiType *record, uint64_t index) {
  while (index < record->numMembers && isLeftOut(record, index))
    ++index;
  return index < record->numMembers ? record->fields[index].offset
                                    : record->size;
}

/// Bit-fields that share a byte must share a unit. A unit takes in more such
/// groups for as long as it stays an integer that a register holds, that is
/// cheap to load, and that reaches no other field.
static Unit findUnit(const Store *store, uint64_t first) {
  const FirabiType *record = store->record;
  const Layout *layout = &record->system->layout;
  uint64_t begin = record->fields[first].offset;
  uint64_t widest =
      layout->registerSize ? layout->registerSize : layout->pointerSize;
  Unit unit = {0};
  for (uint64_t next = first;;) {
    uint64_t end = 0;
    do {
      end = maxOf(end, bitOffsetOf(record, next) + bitsOf(record, next).width);
      ++next;
    } while (isInRun(record, next) && bitsOf(record, next).start);
    uint64_t size = divideCeil(end, 8) - begin;
    if (!unit.next)
      unit = (Unit){next, size, false};
    else if (size > widest)
      return unit;
    if (!size)
      return unit;
    unsigned alignment = abiLLVMIntegerAlignment(record->system, size);
    uint64_t allocated = allocatedSize(store, size);
    if (!layout->hasCheapUnalignedAccess &&
        (alignment > record->alignment || begin % alignment)) {
      unit.isInteger |= unit.next == next && allocated == size;
      return unit;
    }
    if (begin + allocated <= limitFrom(record, next))
      unit = (Unit){next, allocated, true};
    if (!isInRun(record, next) || isZeroWidth(bitsOf(record, next)))
      return unit;
  }
}

static bool storeStruct(const Store *store, bool hasWholeUnits) {
  const FirabiType *record = store->record;
  uint64_t end = 0;
  for (uint64_t i = 0; i < record->numMembers;) {
    Field field = record->fields[i];
    bool isBits = isBitField(bitsOf(record, i));
    if (isBits && !hasWholeUnits) {
      Unit unit = findUnit(store, i);
      if (unit.size &&
          !add(store, (unit.isInteger ? integerOf : bytesOf)(store, unit.size),
               field.offset))
        return false;
      i = unit.next;
      continue;
    }
    if (!isLeftOut(record, i++) && (!isBits || field.offset >= end)) {
      add(store, field.type, field.offset);
      end = field.offset + field.type->size;
    }
  }
  return true;
}

bool abiChooseStoredFields(FirabiTypeContext *context, FirabiType *record,
                           Field *room, bool hasWholeUnits,
                           FirabiError *error) {
  Store store = {context, record, room, error};
  record->stored = room;
  record->numStored = 0;
  return (record->isUnion ? storeUnion : storeStruct)(&store, hasWholeUnits);
}
