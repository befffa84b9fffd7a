#include "Eightbytes.h"

#include "RecordAsLLVMStruct.h"

static const Eightbytes noClass = {NoClass, NoClass};

/// A scalar that starts at `first` and ends at `last`, both in bytes.
static Eightbytes spanning(Class class, uint64_t first, uint64_t last) {
  return (Eightbytes){first < 8 ? class : NoClass, last >= 8 ? class : NoClass};
}

static Eightbytes classifyAt(const Planner *planner, const FirabiType *type,
                             uint64_t offset);

/// Beyond 16 bytes, only a vector that is all of the value can be in a
/// register.
static bool isTooWide(const Planner *planner, const FirabiType *type,
                      const FirabiType *member) {
  return type->size > 16 &&
         ((!type->isUnion && member->size != type->size) ||
          type->size > planner->target->spec.vectorRegisterSize);
}

static Eightbytes classifyMember(const Planner *planner, const FirabiType *type,
                                 uint64_t index, uint64_t base) {
  Field field = fieldOf(type, index);
  FieldBits bits = bitsOf(type, index);
  uint64_t offset = base + field.offset;
  if (isUnnamed(bits))
    return noClass;
  if (isTooWide(planner, type, field.type))
    return inMemory;
  if (isBitField(bits))
    return spanning(Integer, offset,
                    offset + (bits.start + bits.width - 1U) / 8);
  return offset % field.type->alignment
             ? inMemory
             : classifyAt(planner, field.type, offset);
}

static Eightbytes classifyAt(const Planner *planner, const FirabiType *type,
                             uint64_t offset) {
  if (isComplex(type) && type->size <= 16)
    return spanning(SSE, offset, offset + type->size - 1);
  if (!isAggregate(type)) {
    Eightbytes classes = classifyLeaf(planner, type);
    return type->size > 8
               ? classes
               : spanning(classes.Lo, offset, offset + type->size - 1);
  }
  if (isComplex(type) || type->size > 64 || type->summary.hasFlexibleArray)
    return inMemory;
  // clang gives such an array no class, which shows in a union with a vector.
  if (isArray(type) && isTooWide(planner, type, type->element))
    return noClass;
  Eightbytes classes = noClass;
  for (uint64_t i = 0; type->size && i < type->numMembers; ++i) {
    Eightbytes member = classifyMember(planner, type, i, offset);
    classes = (Eightbytes){merge(classes.Lo, member.Lo),
                           merge(classes.Hi, member.Hi)};
  }
  return postMerge(planner, classes, type->size);
}

/// The scalar or vector that starts at `offset` of the LLVM form, padding
/// included; otherwise it has no bits.
static LLVMType scalarAt(LLVMType type, uint64_t offset, bool staysInside) {
  while (type.aggregate) {
    const FirabiType *aggregate = type.aggregate;
    if (isArray(aggregate)) {
      if (!aggregate->element->size)
        return (LLVMType){0};
      offset %= aggregate->element->size;
      type = llvmInMemory(aggregate->element);
      continue;
    }
    LLVMField found = {0};
    for (LLVMField field = {0};
         abiNextLLVMField(aggregate, &field) && field.offset <= offset;)
      found = field;
    if (staysInside && offset >= aggregate->size)
      return (LLVMType){0};
    offset -= found.offset;
    type = found.type;
  }
  if (type.shape == FIRABI_SHAPE_ARRAY)
    return llvmInteger(1);
  return offset ? (LLVMType){0} : type;
}

const FirabiType *abiFindRealAt(const FirabiType *type, uint64_t offset) {
  LLVMType found = scalarAt(type->llvm, offset, false);
  return isFloatingPoint(found.scalar) && !found.lanes
             ? &type->system->builtins.reals[found.scalar].type
             : NULL;
}

/// Whether any field reaches the bits from `begin` to `end`. A bit-field counts
/// with the whole size of its type.
static bool hasDataIn(const FirabiType *type, uint64_t begin, uint64_t end) {
  if (8 * type->size <= begin)
    return false;
  if (!isRecord(type) && !isArray(type))
    return true;
  for (uint64_t i = 0; i < type->numMembers; ++i) {
    uint64_t start = firabiTypeGetMemberBitOffset(type, i);
    if (start >= end)
      break;
    if (hasDataIn(fieldOf(type, i).type, begin - minOf(begin, start),
                  end - start))
      return true;
  }
  return false;
}

static LLVMType pickIntegerType(const FirabiType *type, uint64_t offset) {
  LLVMType found = scalarAt(type->llvm, offset, true);
  bool isInteger = !found.lanes && !isFloatingPoint(found.scalar) &&
                   isPowerOfTwo(found.bits);
  if (isInteger && found.bits <= 128 &&
      (found.bits >= 64 ||
       !hasDataIn(type, 8 * offset + found.bits, 8 * offset + 64)))
    return found;
  return llvmInteger(minOf(type->size - offset, 8));
}

Eightbytes abiClassifyFields(const Planner *planner, const FirabiType *type) {
  Eightbytes classes =
      postMerge(planner, classifyAt(planner, type, 0), type->size);
  // A bit-field's i128 takes two registers, however few bits it has.
  if (classes.Lo == Integer && pickIntegerType(type, 0).bits == 128)
    classes.Hi = Integer;
  return classes;
}

static LLVMType pickType(const FirabiType *type, Class class, uint64_t offset) {
  LLVMType picked =
      (class == Integer ? pickIntegerType : pickSSEType)(type, offset);
  // clang goes by one member of a union, and may drop the end of another.
  uint64_t size = llvmElementSize(picked);
  if (type->summary.hasUnion && size < 8 &&
      (type->summary.dataBytes >> offset & 0xFF) >> size)
    return class == Integer ? llvmInteger(8) : llvmDouble();
  return picked;
}

void abiPassIrregularEightbytes(Planner *planner, const FirabiType *type,
                                Eightbytes classes) {
  if (classes.Lo == X87) {
    passWhole(planner,
              &type->system->builtins.reals[FIRABI_SCALAR_X86_FP80].type);
  } else if (classes.Hi == SSEUp) {
    const FirabiType *single = type->summary.single;
    passAs(planner,
           single ? single->llvm : llvmVector(llvmDouble(), type->size / 8), 0);
  } else if (classes.Lo == NoClass) {
    passAs(planner, pickType(type, classes.Hi, 8), 8);
  } else {
    LLVMType lo = pickType(type, classes.Lo, 0);
    // Where a union has reals over both halves of a binary128, clang takes a
    // GPR.
    if (lo.scalar == FIRABI_SCALAR_FP128 && classes.Hi != NoClass)
      lo = llvmInteger(8);
    if (classes.Hi == NoClass || lo.bits == 128)
      passAs(planner, lo, 0);
    else
      passPair(planner, classes, lo, pickType(type, classes.Hi, 8));
  }
}
