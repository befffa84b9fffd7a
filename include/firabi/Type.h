// Source types, laid out as the target's C compiler lays them out.
#ifndef FIRABI_TYPE_H
#define FIRABI_TYPE_H

#include "firabi/Target.h"

/// How deep records and arrays may nest.
#define FIRABI_MAX_NESTING 256
/// The largest object in bytes; 2^31 - 1 on a 32-bit target.
#define FIRABI_MAX_OBJECT_SIZE (UINT64_C(1) << 56)
/// The greatest alignment of a field or a record, in bytes.
#define FIRABI_MAX_ALIGNMENT 16384
/// The most fields, at all depths, in a type of up to 64 bytes that has a
/// union.
#define FIRABI_MAX_OVERLAID_FIELDS 65536

#ifdef __cplusplus
extern "C" {
#endif

/// Owns types. One thread at a time may add to it; all may read its types.
typedef struct FirabiTypeContext FirabiTypeContext;

/// Immutable, and borrowed from its context. A context has each type once, so
/// two of its types are equal just if they are the same pointer.
typedef struct FirabiType FirabiType;

typedef enum FirabiTypeKind {
  FIRABI_TYPE_INTEGER,
  FIRABI_TYPE_LOGICAL,
  FIRABI_TYPE_CHARACTER,
  FIRABI_TYPE_REAL,
  FIRABI_TYPE_POINTER,
  FIRABI_TYPE_VECTOR,
  FIRABI_TYPE_COMPLEX,
  FIRABI_TYPE_ARRAY,
  FIRABI_TYPE_RECORD,
  FIRABI_TYPE_BOXCHAR,
  FIRABI_TYPE_CHARACTER_PROCEDURE,
  FIRABI_TYPE_HOST_LINK
} FirabiTypeKind;

FIRABI_API FirabiTypeContext *
firabiTypeContextCreate(const FirabiTarget *target, FirabiError *error);
FIRABI_API void firabiTypeContextDestroy(FirabiTypeContext *context);

/// `bits` is 8, 16, 32, 64 or 128; or 1, for C's _Bool.
FIRABI_API const FirabiType *firabiTypeGetInteger(FirabiTypeContext *context,
                                                  unsigned bits, bool isSigned,
                                                  FirabiError *error);

/// Kind 1 is C's _Bool; kinds 2, 4 and 8 are signed integers.
FIRABI_API const FirabiType *firabiTypeGetLogical(FirabiTypeContext *context,
                                                  unsigned kind,
                                                  FirabiError *error);

/// One character. Kinds 1, 2 and 4 are C's char, char16_t and char32_t.
FIRABI_API const FirabiType *firabiTypeGetCharacter(FirabiTypeContext *context,
                                                    unsigned kind,
                                                    FirabiError *error);

/// Kinds 2, 4, 8 and 16 are IEEE binary16 to binary128, kind 3 is bfloat16, and
/// kind 10, on x86 alone, is the x87's extended format.
FIRABI_API const FirabiType *firabiTypeGetReal(FirabiTypeContext *context,
                                               unsigned kind,
                                               FirabiError *error);
FIRABI_API const FirabiType *firabiTypeGetComplex(FirabiTypeContext *context,
                                                  unsigned kind,
                                                  FirabiError *error);

/// One of C's arithmetic types, as the target has it: "char", "unsigned long",
/// "long double", "float _Complex", "_Float16", "__float128", "size_t",
/// "int_fast16_t" and so on; or "va_list". A fast integer is the C library's,
/// so it fails with FIRABI_UNSUPPORTED on a system whose library firabi does
/// not know.
FIRABI_API const FirabiType *firabiTypeGetC(FirabiTypeContext *context,
                                            const char *name,
                                            FirabiError *error);

/// Anything passed as an address: references, descriptors, procedures.
FIRABI_API const FirabiType *firabiTypeGetPointer(FirabiTypeContext *context);

/// The signed integer as wide as a pointer.
FIRABI_API const FirabiType *firabiTypeGetIndex(FirabiTypeContext *context);

/// A string: its address, and a length that follows all other arguments.
FIRABI_API const FirabiType *firabiTypeGetBoxChar(FirabiTypeContext *context);

/// A dummy character function: its address, and a 64-bit result length that
/// follows all other arguments.
FIRABI_API const FirabiType *
firabiTypeGetCharacterProcedure(FirabiTypeContext *context);

/// The pointer to its host's variables that an internal procedure receives.
FIRABI_API const FirabiType *firabiTypeGetHostLink(FirabiTypeContext *context);

/// `lanes` integers or reals: a power of two, from 2 lanes to 64 bytes.
FIRABI_API const FirabiType *firabiTypeGetVector(FirabiTypeContext *context,
                                                 const FirabiType *element,
                                                 uint64_t lanes,
                                                 FirabiError *error);

/// An array passed by itself travels like a record that holds it.
FIRABI_API const FirabiType *firabiTypeGetArray(FirabiTypeContext *context,
                                                const FirabiType *element,
                                                uint64_t length,
                                                FirabiError *error);

FIRABI_API const FirabiType *
firabiTypeGetRecord(FirabiTypeContext *context, const FirabiType *const *fields,
                    size_t numFields, bool packed, FirabiError *error);

typedef enum FirabiFieldFlag {
  FIRABI_FIELD_BITS = 1 << 0, ///< A bit-field of `width` bits.
  /// A bit-field that has no name in C. Only such a one may have no width.
  FIRABI_FIELD_UNNAMED = 1 << 1,
  /// A flexible array member, of which `type` is the element. As a member, it
  /// is an array of length 0.
  FIRABI_FIELD_FLEXIBLE = 1 << 2,
  FIRABI_FIELD_PACKED = 1 << 3 ///< It has the attribute `packed` itself.
} FirabiFieldFlag;

/// Zero-initialise it.
typedef struct FirabiField {
  const FirabiType *type;
  const char *name; ///< Only for messages; may be NULL.
  unsigned flags;   ///< A set of FirabiFieldFlag.
  unsigned width;
  unsigned alignment; ///< From _Alignas or the attribute `aligned`; or 0.
} FirabiField;

typedef enum FirabiRecordFlag {
  FIRABI_RECORD_UNION = 1 << 0,
  FIRABI_RECORD_PACKED = 1 << 1,
  /// The attribute `ms_struct`. On Windows every record has Microsoft's
  /// bit-fields without it.
  FIRABI_RECORD_MS_STRUCT = 1 << 2,
  /// It must not be copied, as a C++ class whose copy and move constructors are
  /// deleted or not trivial. Neither must what holds it.
  FIRABI_RECORD_NO_COPY = 1 << 3
} FirabiRecordFlag;

/// Zero-initialise it. Later releases add fields only at the end, and read them
/// only under a new flag.
typedef struct FirabiRecord {
  const FirabiField *fields;
  size_t numFields;
  unsigned flags;     ///< A set of FirabiRecordFlag.
  unsigned alignment; ///< From the attribute `aligned`; or 0.
  unsigned pack;      ///< The value of `#pragma pack`; or 0.
} FirabiRecord;

/// Any struct or union of C. Its kind is FIRABI_TYPE_RECORD.
FIRABI_API const FirabiType *firabiTypeGetCRecord(FirabiTypeContext *context,
                                                  const FirabiRecord *record,
                                                  FirabiError *error);

FIRABI_API FirabiTypeKind firabiTypeGetKind(const FirabiType *type);
FIRABI_API uint64_t firabiTypeGetSize(const FirabiType *type);
FIRABI_API unsigned firabiTypeGetAlignment(const FirabiType *type);
FIRABI_API bool firabiTypeIsSigned(const FirabiType *type);
FIRABI_API bool firabiTypeIsPacked(const FirabiType *type);
FIRABI_API bool firabiTypeIsUnion(const FirabiType *type);

/// The size of an LLVM struct of just the same fields, or UINT64_MAX if that
/// cannot stand in for the type. It differs where C adds a rule of its own:
/// AIX's leading double, MSVC's 4-byte empty record, a cap on the alignment of
/// vectors.
FIRABI_API uint64_t firabiTypeGetLLVMSize(const FirabiType *type);

/// Members are a record's fields, the elements of an array or a vector, the two
/// parts of a complex, and the address and length of a boxchar or character
/// procedure. `index` must be less than their number.
FIRABI_API uint64_t firabiTypeGetNumMembers(const FirabiType *type);
FIRABI_API const FirabiType *firabiTypeGetMember(const FirabiType *type,
                                                 uint64_t index);
FIRABI_API uint64_t firabiTypeGetMemberOffset(const FirabiType *type,
                                              uint64_t index);

/// A set of FirabiFieldFlag.
FIRABI_API unsigned firabiTypeGetMemberFlags(const FirabiType *type,
                                             uint64_t index);
/// Where a member starts, and how long it is, in bits. Bits count from the most
/// significant of a byte on a big-endian target, and else from the least.
FIRABI_API uint64_t firabiTypeGetMemberBitOffset(const FirabiType *type,
                                                 uint64_t index);
FIRABI_API uint64_t firabiTypeGetMemberBitWidth(const FirabiType *type,
                                                uint64_t index);

/// The LLVM types that have no members.
typedef enum FirabiScalar {
  FIRABI_SCALAR_INTEGER,
  FIRABI_SCALAR_POINTER,
  FIRABI_SCALAR_HALF,
  FIRABI_SCALAR_BFLOAT,
  FIRABI_SCALAR_FLOAT,
  FIRABI_SCALAR_DOUBLE,
  FIRABI_SCALAR_X86_FP80,
  FIRABI_SCALAR_FP128,
  FIRABI_SCALAR_PPC_FP128 ///< IBM's pair of doubles.
} FirabiScalar;

/// How LLVM stores a type that has no members; an integer fills its size.
FIRABI_API FirabiScalar firabiTypeGetScalar(const FirabiType *type);

#ifdef __cplusplus
}
#endif
#endif
