// The inside of a type, and what classifiers may ask of one.
#ifndef FIRABI_TYPEINFO_H
#define FIRABI_TYPEINFO_H

#include "Arithmetic.h"
#include "LLVMType.h"

typedef struct TypeSystem TypeSystem;

/// A type at an offset in another.
typedef struct Field {
  const FirabiType *type;
  uint64_t offset;
} Field;

/// Enough for any record that a psABI takes apart: 16 bytes of characters.
enum { MAX_LEAVES = 16 };

/// What else a C record says of a field.
typedef struct FieldBits {
  uint8_t flags; ///< A set of FirabiFieldFlag.
  uint8_t start; ///< Of a bit-field, within the byte at its offset.
  uint8_t width;
} FieldBits;

/// A leaf is a scalar or a vector of the type's LLVM form; a complex has two.
/// Summaries are made with the type, so that classifying never depends on an
/// extent or a leaf count.
typedef struct LeafSummary {
  uint64_t count;
  const Field *first;      ///< The first MAX_LEAVES, in order.
  uint64_t spelledMembers; ///< In the type's printed form; saturates.
} LeafSummary;

/// What psABIs ask about the fields that C declares, at any depth.
typedef struct FieldSummary {
  const FirabiType *single; ///< The one scalar or vector that fills the type.
  /// The first of like reals or vectors that fill the type, and their number.
  const FirabiType *base;
  uint64_t numBases;
  uint64_t wordsByField; ///< 32-bit words, if no two fields share one.
  /// Of the first 64 bytes: those that hold data, and those that its LLVM form
  /// has.
  uint64_t dataBytes, storedBytes;
  uint32_t numFields; ///< Saturates.
  bool isEmpty;       ///< No data at all. It may still have a size.
  bool isOmitted;     ///< LLVM's struct for a record leaves such a field out.
  /// Its leaves may not be its fields, or lie where no rule for them would
  /// look.
  bool isIrregular;
  bool hasUnion, hasFlexibleArray;
  bool hasHoles;          ///< Its LLVM form has padding.
  bool losesData;         ///< A union has data there.
  bool hasZeroWidthField; ///< Beside its bases.
  bool hasNonPointer;     ///< Empty records count as such.
  bool hasVector128;      ///< Outside any array.
  bool hasVector64, hasHalfLanes;
  uint8_t rareScalars;    ///< A bit for each, from RARE_INT128 on.
  bool hasOddSizedMember; ///< One that is not of 1, 2, 4 or 8 bytes.
} FieldSummary;

/// How LLVM, and so flang, lays out a struct of just the same fields.
typedef struct PlainLayout {
  uint64_t size;
  uint16_t alignment;
  bool hasSameOffsets; ///< As C's, at every depth.
  bool canStandIn;     ///< For the type's own LLVM form, as a parameter too.
} PlainLayout;

struct FirabiType {
  FirabiTypeKind kind;
  uint16_t alignment;
  uint16_t llvmAlignment; ///< Of its printed form.
  uint64_t size;
  const TypeSystem *system;
  LLVMType llvm; ///< As a parameter: an i1 for logical(1).
  bool isSigned;
  bool packed, isUnion;
  bool standsForPointer; ///< Fortran's C_PTR or C_FUNPTR, which is a record.
  bool mustStay;         ///< It must not be copied.
  bool decays; ///< A va_list that is an array, so an argument is its address.
  bool isMarkedAligned;         ///< It, or its element, has the attribute.
  uint16_t unadjustedAlignment; ///< Without its own attribute.
  uint16_t requiredAlignment;   ///< What no packing lowers, under MSVC.
  bool llvmPacked;              ///< Its printed form needs <{ }>.
  bool leadsWithDouble;         ///< For AIX's power alignment.
  uint16_t depth;
  uint64_t numMembers;
  const FirabiType *element; ///< Where all members have one type.
  const Field *fields;       ///< Where they have not.
  const FieldBits *bits;     ///< Beside `fields`; NULL if all are ordinary.
  /// The fields of its LLVM form, but for padding. These differ from `fields`
  /// for a union and for bit-fields.
  const Field *stored;
  uint64_t numStored;
  LeafSummary leaves;
  FieldSummary summary;
  PlainLayout plain;
};

static inline bool isAggregate(const FirabiType *type) {
  return type->llvm.aggregate;
}

#define KIND(name) (1U << FIRABI_TYPE_##name)

static inline bool hasKindIn(const FirabiType *type, unsigned kinds) {
  return 1U << type->kind & kinds;
}

static inline bool isIntegral(const FirabiType *type) {
  return hasKindIn(type, KIND(INTEGER) | KIND(LOGICAL) | KIND(CHARACTER));
}

static inline bool isScalar(const FirabiType *type) {
  return hasKindIn(type, KIND(INTEGER) | KIND(LOGICAL) | KIND(CHARACTER) |
                             KIND(REAL) | KIND(POINTER));
}

static inline bool hasHiddenLength(const FirabiType *type) {
  return hasKindIn(type, KIND(BOXCHAR) | KIND(CHARACTER_PROCEDURE));
}

/// Fortran's own kinds of argument, which C lacks and no record can hold.
static inline bool isFortranOnly(const FirabiType *type) {
  return hasKindIn(type,
                   KIND(BOXCHAR) | KIND(CHARACTER_PROCEDURE) | KIND(HOST_LINK));
}

static inline bool isArray(const FirabiType *type) {
  return type->kind == FIRABI_TYPE_ARRAY;
}

static inline bool isReal(const FirabiType *type) {
  return type->kind == FIRABI_TYPE_REAL;
}

static inline bool isPointer(const FirabiType *type) {
  return type->kind == FIRABI_TYPE_POINTER;
}

static inline bool isVector(const FirabiType *type) {
  return type->kind == FIRABI_TYPE_VECTOR;
}

static inline bool isComplex(const FirabiType *type) {
  return type->kind == FIRABI_TYPE_COMPLEX;
}

static inline bool isRecord(const FirabiType *type) {
  return type->kind == FIRABI_TYPE_RECORD;
}

static inline bool isStruct(const FirabiType *type) {
  return isRecord(type) && !type->isUnion;
}

static inline bool isEmpty(const FirabiType *type) {
  return type->summary.isEmpty;
}

static inline bool isOmittedField(const FirabiType *type) {
  return type->summary.isOmitted;
}

static inline FieldBits bitsOf(const FirabiType *type, uint64_t index) {
  return type->bits ? type->bits[index] : (FieldBits){0};
}

static inline bool isBitField(FieldBits bits) {
  return bits.flags & FIRABI_FIELD_BITS;
}

static inline bool isZeroWidth(FieldBits bits) {
  return isBitField(bits) && !bits.width;
}

static inline bool isUnnamed(FieldBits bits) {
  return bits.flags & FIRABI_FIELD_UNNAMED;
}

static inline uint64_t bitOffsetOf(const FirabiType *record, uint64_t index) {
  return 8 * record->fields[index].offset + bitsOf(record, index).start;
}

static inline unsigned unadjustedAlignmentOf(const FirabiType *type) {
  return isRecord(type) ? type->unadjustedAlignment : type->alignment;
}

static inline uint64_t numStoredOf(const FirabiType *type) {
  return type->element ? type->numMembers : type->numStored;
}

static inline Field storedFieldOf(const FirabiType *type, uint64_t index) {
  return type->element ? (Field){type->element, index * type->element->size}
                       : type->stored[index];
}

static inline Field fieldOf(const FirabiType *type, uint64_t index) {
  return type->element ? (Field){type->element, index * type->element->size}
                       : type->fields[index];
}

/// The one scalar or vector that fills an aggregate, or NULL.
static inline const FirabiType *singleElementOf(const FirabiType *type) {
  return isAggregate(type) ? type->summary.single : NULL;
}

/// The first leaf of a type that is nothing but up to `maxMembers` like reals
/// or vectors, with no padding; else NULL. A lone real or vector counts. Only
/// Arm's rules look past a bit-field of no width.
static inline const FirabiType *armHomogeneousBaseOf(const FirabiType *type,
                                                     unsigned maxMembers) {
  return type->summary.numBases <= maxMembers ? type->summary.base : NULL;
}

static inline const FirabiType *homogeneousBaseOf(const FirabiType *type,
                                                  unsigned maxMembers) {
  return type->summary.hasZeroWidthField
             ? NULL
             : armHomogeneousBaseOf(type, maxMembers);
}

/// As a field of a struct, where logical(1) is a byte.
static inline LLVMType llvmInMemory(const FirabiType *type) {
  return type->llvm.bits == 1 ? llvmInteger(1) : type->llvm;
}

static inline uint64_t llvmSize(LLVMType type) {
  if (type.shape == FIRABI_SHAPE_ELEMENT)
    return llvmElementSize(type);
  return type.aggregate ? type.aggregate->size
                        : llvmElementSize(type) * type.count;
}

#endif
