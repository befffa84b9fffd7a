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

/// A leaf is a scalar or a vector; a complex has two. This summary is made with
/// the type, so that classifying never depends on an extent or a leaf count.
typedef struct LeafSummary {
  uint64_t count;
  const Field *first;      ///< The first MAX_LEAVES, in order.
  uint64_t spelledMembers; ///< In the type's printed form; saturates.
  uint64_t wordsByField;   ///< 32-bit words, if no two fields share one.
  bool uniform;            ///< All reals of one size, or vectors of one size.
  bool hasNonPointer;      ///< Empty records count as such.
  bool hasZeroLengthArray;
  bool hasVector128; ///< Outside any array.
  bool hasVector64;
  bool hasOddSizedMember; ///< One, at any depth, not of 1, 2, 4 or 8 bytes.
} LeafSummary;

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
  bool packed;
  bool llvmPacked;      ///< Its printed form needs <{ }>.
  bool leadsWithDouble; ///< For AIX's power alignment.
  uint16_t depth;
  uint64_t numMembers;
  const FirabiType *element; ///< Where all members have one type.
  const Field *fields;       ///< Where they have not.
  LeafSummary leaves;
  PlainLayout plain;
};

static inline bool isAggregate(const FirabiType *type) {
  return type->llvm.shape == FIRABI_SHAPE_AGGREGATE;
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

/// No data at all. Under MSVC such a record still has a size.
static inline bool isEmpty(const FirabiType *type) {
  return type->leaves.count == 0;
}

/// LLVM's struct for a record leaves these fields out.
static inline bool isOmittedField(const FirabiType *type) {
  return isRecord(type) && isEmpty(type) && !type->leaves.hasZeroLengthArray;
}

static inline Field fieldOf(const FirabiType *type, uint64_t index) {
  return type->element ? (Field){type->element, index * type->element->size}
                       : type->fields[index];
}

/// The one scalar or vector that fills an aggregate, or NULL.
static inline const FirabiType *singleElementOf(const FirabiType *type) {
  if (!isAggregate(type) || type->leaves.count != 1)
    return NULL;
  const FirabiType *leaf = type->leaves.first->type;
  return leaf->size == type->size ? leaf : NULL;
}

/// The first leaf of a type that is nothing but up to `maxMembers` like reals
/// or vectors, with no padding; else NULL. A lone real or vector counts.
static inline const FirabiType *homogeneousBaseOf(const FirabiType *type,
                                                  unsigned maxMembers) {
  const LeafSummary *leaves = &type->leaves;
  if (!leaves->uniform || leaves->hasZeroLengthArray || leaves->count == 0 ||
      leaves->count > maxMembers)
    return NULL;
  const FirabiType *base = leaves->first->type;
  return base->size * leaves->count == type->size ? base : NULL;
}

/// As a field of a struct, where logical(1) is a byte.
static inline LLVMType llvmInMemory(const FirabiType *type) {
  return isIntegral(type) ? llvmInteger(type->size) : type->llvm;
}

static inline uint64_t llvmSize(LLVMType type) {
  if (type.shape == FIRABI_SHAPE_ELEMENT)
    return llvmElementSize(type);
  return type.aggregate ? type.aggregate->size
                        : llvmElementSize(type) * type.count;
}

#endif
