#include "Memory.h"

#include "Bits.h"
#include "DialectTypes.h"

#include "mlir-c/Dialect/LLVM.h"

static MlirValue asLLVMPointer(Builder *builder, MlirValue address) {
  return mlirTypeIsALLVMPointerType(mlirValueGetType(address))
             ? address
             : rwConvert(builder, address, builder->pointer);
}

/// A value's place in memory.
typedef struct Place {
  Builder *builder;
  const LoweredValue *value;
  MlirValue address;
  unsigned alignment;
  MlirAttribute aliasTags;
} Place;

static Place placeOf(Rewriter *rewriter, const LoweredValue *value,
                     MlirValue address) {
  unsigned alignment = isUnderaligned(value) ? value->plan->alignment
                                             : value->layout->plain.alignment;
  return (Place){.builder = &rewriter->builder,
                 .value = value,
                 .address = asLLVMPointer(&rewriter->builder, address),
                 .alignment = alignment};
}

static MlirValue addressAt(const Place *place, uint64_t offset) {
  Builder *builder = place->builder;
  if (!offset)
    return place->address;
  MlirAttribute large = {0};
  MlirAttribute *indices = offset < COUNT_OF(builder->smallOffsets)
                               ? &builder->smallOffsets[offset]
                               : &large;
  if (!indices->ptr)
    *indices =
        mlirDenseI32ArrayGet(builder->context, 1, &(int32_t){(int32_t)offset});
  if (!builder->byteType.ptr)
    builder->byteType = mlirTypeAttrGet(integerType(builder, 8));
  return BUILD(builder, OP_LLVM_GEP,
               .results = {mlirValueGetType(place->address)},
               .operands = {place->address},
               .attributes = {{"elem_type", builder->byteType},
                              {"rawConstantIndices", *indices}});
}

static MlirAttribute alignmentAt(const Place *place, uint64_t offset) {
  uint64_t bits = offset | place->alignment;
  MlirAttribute *alignment = &place->builder->alignments[bits & -bits];
  if (!alignment->ptr)
    *alignment = integerAttribute(place->builder, 64, bits & -bits);
  return *alignment;
}

static MlirValue load(const Place *place, MlirType type, uint64_t offset) {
  return BUILD(place->builder, OP_LLVM_LOAD, .results = {type},
               .operands = {addressAt(place, offset)},
               .attributes = {{"alignment", alignmentAt(place, offset)},
                              {"tbaa", place->aliasTags}});
}

static void store(const Place *place, MlirValue value, uint64_t offset) {
  BUILD(place->builder, OP_LLVM_STORE,
        .operands = {value, addressAt(place, offset)},
        .attributes = {{"alignment", alignmentAt(place, offset)},
                       {"tbaa", place->aliasTags}});
}

/// An i1 fills a byte in memory, and a last member may reach past the value.
static bool travelsAsItLies(Member member) {
  return member.size == member.width && member.bits != 1;
}

static Operand presentBytesOf(const Place *place, Member member) {
  return (Operand){.type = integerType(place->builder, 8 * member.size),
                   .width = member.size};
}

static MlirValue loadMember(const Place *place, Member member, MlirType type) {
  if (travelsAsItLies(member))
    return load(place, type, member.offset);
  Operand bytes = presentBytesOf(place, member);
  if (member.size)
    bytes.value = load(place, bytes.type, member.offset);
  Move move = abiMoveOfShortMember(place->value->plan, member);
  return rwSpellMoves(place->builder, (Filling){&move, 1, IN_PIECES, &bytes},
                      &(Operand){.type = type, .width = member.width});
}

static void storeMember(const Place *place, Member member, MlirValue value) {
  if (!member.size)
    return;
  if (!travelsAsItLies(member)) {
    Operand whole = {
        .type = mlirValueGetType(value), .width = member.width, .value = value};
    Operand bytes = presentBytesOf(place, member);
    Move move = abiMoveOfShortMember(place->value->plan, member);
    value = rwSpellMoves(place->builder, (Filling){&move, 1, IN_VALUE, &whole},
                         &bytes);
  }
  store(place, value, member.offset);
}

static MlirValue loadPiece(const Place *place, const LoweredPiece *piece) {
  const FirabiPiece *plan = piece->plan;
  if (plan->type.aggregate)
    return load(place, piece->type, plan->offset);
  if (!isBlock(plan))
    return loadMember(place, abiMemberOf(plan, 0), piece->type);
  MlirValue block =
      BUILD(place->builder, OP_LLVM_UNDEF, .results = {piece->type});
  for (uint32_t i = 0; i < plan->type.count; ++i) {
    Member member = abiMemberOf(plan, i);
    MlirValue loaded =
        loadMember(place, member, rwMemberType(place->builder, member));
    block = rwInsertMember(place->builder, block, loaded, &i, 1);
  }
  return block;
}

static void storePiece(const Place *place, const LoweredPiece *piece,
                       MlirValue value) {
  const FirabiPiece *plan = piece->plan;
  if (plan->type.aggregate) {
    store(place, value, plan->offset);
    return;
  }
  for (uint32_t i = 0; i < abiNumMembers(plan); ++i) {
    Member member = abiMemberOf(plan, i);
    storeMember(place, member,
                isBlock(plan) ? rwExtractMember(
                                    place->builder, value,
                                    rwMemberType(place->builder, member), &i, 1)
                              : value);
  }
}

void rwLoadPieces(Rewriter *rewriter, const LoweredValue *value,
                  MlirValue address, MlirAttribute aliasTags,
                  MlirValue *pieces) {
  if (!value->numPieces)
    return;
  Place place = placeOf(rewriter, value, address);
  place.aliasTags = aliasTags;
  for (size_t i = 0; i < value->numPieces; ++i)
    pieces[i] = loadPiece(&place, &value->pieces[i]);
}

void rwStorePieces(Rewriter *rewriter, const LoweredValue *value,
                   const MlirValue *pieces, MlirValue address,
                   MlirAttribute aliasTags) {
  if (!value->numPieces)
    return;
  Place place = placeOf(rewriter, value, address);
  place.aliasTags = aliasTags;
  for (size_t i = 0; i < value->numPieces; ++i)
    storePiece(&place, &value->pieces[i], pieces[i]);
}

MlirValue rwLoadWhole(Rewriter *rewriter, const LoweredValue *value,
                      MlirValue address) {
  Builder *builder = &rewriter->builder;
  if (value->stored.ptr) {
    Place place = placeOf(rewriter, value, address);
    return rwConvert(builder, load(&place, value->stored, 0), value->type);
  }
  MlirValue reference =
      rwConvertAddress(builder, address, firReferenceTypeGet(value->type));
  return BUILD(builder, OP_LOAD, .results = {value->type},
               .operands = {reference});
}

void rwStoreWhole(Rewriter *rewriter, const LoweredValue *value,
                  MlirValue source, MlirValue address) {
  Builder *builder = &rewriter->builder;
  if (value->stored.ptr) {
    Place place = placeOf(rewriter, value, address);
    store(&place, rwConvert(builder, source, value->stored), 0);
    return;
  }
  MlirValue reference =
      rwConvertAddress(builder, address, firReferenceTypeGet(value->type));
  BUILD(builder, OP_STORE, .operands = {source, reference});
}

void rwCopy(Rewriter *rewriter, const LoweredValue *value, MlirValue from,
            MlirValue to) {
  Builder *builder = &rewriter->builder;
  MlirContext context = builder->context;
  Place source = placeOf(rewriter, value, from);
  Place destination = placeOf(rewriter, value, to);
  unsigned pointerBits = 8 * value->layout->system->layout.pointerSize;
  MlirValue size = rwConstant(builder, integerType(builder, pointerBits),
                              value->layout->plain.size);
  MlirNamedAttribute alignment =
      named(builder, "llvm.align", alignmentAt(&source, 0));
  MlirAttribute aligned = mlirDictionaryAttrGet(context, 1, &alignment);
  MlirAttribute operands[] = {aligned, aligned,
                              mlirDictionaryAttrGet(context, 0, NULL)};
  BUILD(builder, OP_LLVM_MEMCPY,
        .operands = {destination.address, source.address, size},
        .attributes = {{"isVolatile", mlirBoolAttrGet(context, false)},
                       {"arg_attrs", mlirArrayAttrGet(context, 3, operands)}});
}
