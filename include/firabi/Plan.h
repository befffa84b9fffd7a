// Plans: which LLVM parameters carry each value of a signature.
#ifndef FIRABI_PLAN_H
#define FIRABI_PLAN_H

#include "firabi/Type.h"

/// The most arguments in a signature.
#define FIRABI_MAX_ARGUMENTS 1000000
/// The most LLVM parameters that one argument may become. Only MIPS and ARC,
/// which spell a record out word by word, can reach it.
#define FIRABI_MAX_PIECES 65536

#ifdef __cplusplus
extern "C" {
#endif

typedef enum FirabiConvention {
  FIRABI_CC_C,
  FIRABI_CC_STDCALL,    ///< 32-bit x86
  FIRABI_CC_FASTCALL,   ///< 32-bit x86
  FIRABI_CC_VECTORCALL, ///< 32-bit x86
  FIRABI_CC_REGCALL,    ///< 32-bit x86
  FIRABI_CC_KERNEL,     ///< A GPU entry point; as FIRABI_CC_C on a CPU.
  FIRABI_CC_THISCALL,   ///< 32-bit x86
  FIRABI_CC_MS_ABI,     ///< x86-64: the convention of Windows, on any system.
  FIRABI_CC_SYSV_ABI    ///< x86-64: that of the other systems, on any.
} FirabiConvention;

typedef enum FirabiSignatureFlag {
  /// Neither BIND(C) nor in a C library: scalars travel as flang passes them,
  /// unextended. Records and complex values follow C all the same.
  FIRABI_SIGNATURE_FORTRAN = 1 << 0,
  /// The arguments after the first `numNamed` go to a C ellipsis. The caller
  /// has already applied C's default promotions to them.
  FIRABI_SIGNATURE_VARIADIC = 1 << 1,
  /// `regparm` registers carry arguments (32-bit x86 and Lanai).
  FIRABI_SIGNATURE_REGPARM = 1 << 2,
  /// With FIRABI_SIGNATURE_FORTRAN: narrow integers are marked to be extended
  /// after all. C and gfortran rely on that; flang does not do it, so only the
  /// side that sends a value should apply the attribute.
  FIRABI_SIGNATURE_EXTENDED = 1 << 3,
  /// Pass values as the ABI named "gcc" does, on the targets that have one.
  FIRABI_SIGNATURE_GCC = 1 << 4
} FirabiSignatureFlag;

/// Zero-initialise it. Later releases add fields only at the end, and read them
/// only under a new flag.
typedef struct FirabiSignature {
  const FirabiType *result; ///< NULL for a subroutine.
  const FirabiType *const *arguments;
  size_t numArguments;
  unsigned flags; ///< A set of FirabiSignatureFlag.
  FirabiConvention convention;
  size_t numNamed;
  unsigned regparm;
} FirabiSignature;

/// For a cache of plans. Equal signatures have equal plans and equal hashes, if
/// their types are from one context.
FIRABI_API bool firabiSignatureIsEqual(const FirabiSignature *a,
                                       const FirabiSignature *b);
FIRABI_API uint64_t firabiSignatureGetHash(const FirabiSignature *signature);

/// Immutable. It borrows its target and its types, but not the signature.
typedef struct FirabiPlan FirabiPlan;
/// The result or one argument; borrowed from its plan.
typedef struct FirabiValue FirabiValue;
/// One LLVM parameter or one member of the LLVM result; borrowed from its plan.
typedef struct FirabiPiece FirabiPiece;

/// Plans a signature. The plan is built in `storage` when it fits, and then
/// nothing is allocated: 256 bytes for each argument and 512 more hold all but
/// unusual plans. `storage` may be NULL, and must stay put until the plan is
/// destroyed.
FIRABI_API FirabiPlan *firabiPlanCreate(const FirabiTarget *target,
                                        const FirabiSignature *signature,
                                        void *storage, size_t storageSize,
                                        FirabiError *error);
FIRABI_API void firabiPlanDestroy(FirabiPlan *plan);

/// A subroutine has a result too: it is ignored, and its type is NULL.
FIRABI_API const FirabiValue *firabiPlanGetResult(const FirabiPlan *plan);
FIRABI_API size_t firabiPlanGetNumArguments(const FirabiPlan *plan);
/// NULL past the last.
FIRABI_API const FirabiValue *firabiPlanGetArgument(const FirabiPlan *plan,
                                                    size_t index);
/// The number of LLVM parameters, hidden and unnamed ones included.
FIRABI_API size_t firabiPlanGetNumParameters(const FirabiPlan *plan);
/// Those that come before an ellipsis, or all if there is none.
FIRABI_API size_t firabiPlanGetNumFixedParameters(const FirabiPlan *plan);
FIRABI_API bool firabiPlanIsVariadic(const FirabiPlan *plan);
/// LLVM's number for the calling convention, as in LLVMCallConv.
FIRABI_API unsigned firabiPlanGetLLVMConvention(const FirabiPlan *plan);

/// How the pieces of a direct result make up LLVM's return type.
typedef enum FirabiResultForm {
  FIRABI_RESULT_VOID,
  FIRABI_RESULT_BARE, ///< The type of its one piece.
  FIRABI_RESULT_STRUCT,
  FIRABI_RESULT_PACKED_STRUCT
} FirabiResultForm;
FIRABI_API FirabiResultForm firabiPlanGetResultForm(const FirabiPlan *plan);

/// Prints LLVM's `declare` line, with no newline. The parameters of unnamed
/// arguments follow it in a comment.
FIRABI_API void firabiPlanPrintDeclaration(const FirabiPlan *plan,
                                           const char *name,
                                           FirabiPrintCallback callback,
                                           void *userData);

typedef enum FirabiPassing {
  FIRABI_PASS_IGNORED,
  FIRABI_PASS_DIRECT, ///< The pieces hold the value's bytes.
  FIRABI_PASS_COPY,   ///< The address of a copy, which the callee may change.
  FIRABI_PASS_BYVAL,  ///< An address, from which LLVM makes the copy.
  FIRABI_PASS_BYREF,  ///< The address of a copy, marked byref.
  FIRABI_PASS_SRET,   ///< The address at which to store the result.
  FIRABI_PASS_ADDRESS ///< The address of the value itself, which is not copied.
} FirabiPassing;

FIRABI_API const FirabiType *firabiValueGetType(const FirabiValue *value);
FIRABI_API FirabiPassing firabiValueGetPassing(const FirabiValue *value);
/// The alignment and address space of the memory behind an indirect value.
FIRABI_API unsigned firabiValueGetAlignment(const FirabiValue *value);
FIRABI_API unsigned firabiValueGetAddressSpace(const FirabiValue *value);
FIRABI_API size_t firabiValueGetNumPieces(const FirabiValue *value);
/// NULL past the last.
FIRABI_API const FirabiPiece *firabiValueGetPiece(const FirabiValue *value,
                                                  size_t index);
/// Prints why it travels so, in one line. The wording may change.
FIRABI_API void firabiValuePrintReason(const FirabiValue *value,
                                       FirabiPrintCallback callback,
                                       void *userData);

typedef enum FirabiRole {
  /// What a load of the piece's type at its offset would give. Bytes past its
  /// size are undefined: they must be neither read nor written. An i1 stands
  /// for a byte that holds 0 or 1.
  FIRABI_ROLE_DATA,
  FIRABI_ROLE_ADDRESS, ///< Of an indirect value.
  FIRABI_ROLE_LENGTH,  ///< A hidden length.
  FIRABI_ROLE_PADDING  ///< Holds nothing: it uses up a register.
} FirabiRole;

typedef enum FirabiAttribute {
  FIRABI_ATTR_SIGNEXT = 1 << 0,
  FIRABI_ATTR_ZEROEXT = 1 << 1,
  FIRABI_ATTR_NOEXT = 1 << 2,
  FIRABI_ATTR_INREG = 1 << 3,
  FIRABI_ATTR_NEST = 1 << 4
} FirabiAttribute;

/// A piece's LLVM type is made of an element: a scalar, or a vector of them.
typedef enum FirabiShape {
  FIRABI_SHAPE_ELEMENT,  ///< One element.
  FIRABI_SHAPE_ARRAY,    ///< An array of `count` elements.
  FIRABI_SHAPE_STRUCT,   ///< A struct of `count` elements.
  FIRABI_SHAPE_AGGREGATE ///< The LLVM form of a record, array or complex type.
} FirabiShape;

FIRABI_API FirabiRole firabiPieceGetRole(const FirabiPiece *piece);
/// The bytes of the source value that it carries.
FIRABI_API uint64_t firabiPieceGetOffset(const FirabiPiece *piece);
FIRABI_API uint64_t firabiPieceGetSize(const FirabiPiece *piece);
/// Its position among the LLVM parameters, or in a direct result.
FIRABI_API size_t firabiPieceGetIndex(const FirabiPiece *piece);
/// A set of FirabiAttribute.
FIRABI_API unsigned firabiPieceGetAttributes(const FirabiPiece *piece);
/// The value of alignstack, or 0.
FIRABI_API unsigned firabiPieceGetStackAlignment(const FirabiPiece *piece);

FIRABI_API FirabiShape firabiPieceGetShape(const FirabiPiece *piece);
FIRABI_API FirabiScalar firabiPieceGetScalar(const FirabiPiece *piece);
FIRABI_API unsigned firabiPieceGetScalarBits(const FirabiPiece *piece);
/// 0 when the element is not a vector.
FIRABI_API unsigned firabiPieceGetLanes(const FirabiPiece *piece);
FIRABI_API size_t firabiPieceGetCount(const FirabiPiece *piece);
/// NULL for every shape but FIRABI_SHAPE_AGGREGATE.
FIRABI_API const FirabiType *firabiPieceGetAggregate(const FirabiPiece *piece);

/// Print the piece's type, and its attributes with a space between each two, as
/// LLVM writes them. An aggregate of more than 65,536 members in all is printed
/// as an array of bytes.
FIRABI_API void firabiValuePrintPieceType(const FirabiValue *value,
                                          size_t index,
                                          FirabiPrintCallback callback,
                                          void *userData);
FIRABI_API void firabiValuePrintPieceAttributes(const FirabiValue *value,
                                                size_t index,
                                                FirabiPrintCallback callback,
                                                void *userData);

#ifdef __cplusplus
}
#endif
#endif
