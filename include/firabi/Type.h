// Source types, laid out as the target's C compiler lays them out.
#ifndef FIRABI_TYPE_H
#define FIRABI_TYPE_H

#include "firabi/Target.h"

/// How deep records and arrays may nest.
#define FIRABI_MAX_NESTING 256
/// The largest object in bytes; 2^31 - 1 on a 32-bit target.
#define FIRABI_MAX_OBJECT_SIZE (UINT64_C(1) << 56)

#ifdef __cplusplus
extern "C" {
#endif

/// Owns types. One thread at a time may add to it; all may read its types.
typedef struct FirabiTypeContext FirabiTypeContext;

/// Immutable, and borrowed from its context.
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
/// "long double", "float _Complex", "size_t", "wchar_t", "int_fast16_t" and so
/// on. A fast integer is the C library's, so it fails with FIRABI_UNSUPPORTED
/// on a system whose library firabi does not know.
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

FIRABI_API FirabiTypeKind firabiTypeGetKind(const FirabiType *type);
FIRABI_API uint64_t firabiTypeGetSize(const FirabiType *type);
FIRABI_API unsigned firabiTypeGetAlignment(const FirabiType *type);
FIRABI_API bool firabiTypeIsSigned(const FirabiType *type);
FIRABI_API bool firabiTypeIsPacked(const FirabiType *type);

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
