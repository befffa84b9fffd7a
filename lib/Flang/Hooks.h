// The places at which flang's front end and pipeline ask firabi. The code of
// this folder only carries questions and answers; lib/FrontEnd decides.
#ifndef FIRABI_FLANG_HOOKS_H
#define FIRABI_FLANG_HOOKS_H

#include "Entity.h"

#include "llvm-c/Types.h"

typedef enum FlangCategory {
  FLANG_INTEGER, ///< Also an unsigned or a logical.
  FLANG_REAL,
  FLANG_COMPLEX,
  FLANG_CHARACTER,
  FLANG_RECORD,
  FLANG_DESCRIPTOR, ///< That of a pointer or an allocatable.
  FLANG_PROCEDURE_POINTER
} FlangCategory;

/// An integer or a real. The unsigned, logical or complex of its kind follows.
typedef struct FlangKind {
  FlangCategory category;
  unsigned kind, size, alignment;
} FlangKind;

/// A component of a derived type. Its size and offset are in bytes.
typedef struct FlangComponent {
  FlangCategory category;
  unsigned kind;
  const void *record; ///< The identity of its derived type, if it has one.
  uint64_t size, offset;
} FlangComponent;

typedef struct FlangRecord {
  const void *identity;
  bool isBindC;
  bool isCPointer; ///< C_PTR, C_FUNPTR or C_DEVPTR.
  FlangComponent *components;
  size_t numComponents;
  uint64_t size, alignment;
} FlangRecord;

/// Before an operation, or at the end of the block if that is null.
typedef struct FlangPosition {
  MlirLocation location;
  MlirBlock block;
  MlirOperation before;
} FlangPosition;

/// An integer, unsigned or real argument of an intrinsic. Another has at most
/// a selector.
typedef struct FlangArgument {
  unsigned kind;
  bool isReal, isUnsigned, isConstant, hasSubnormal;
  /// Over a constant's elements and 0: EXPONENT, or the bits of a magnitude.
  int leastExponent, greatestExponent;
  /// The most leading bits that a real which is not whole shares with the next
  /// multiple of one half.
  int closeness;
  unsigned defaultKind; ///< Of an integer and a logical.
  /// In a constant of one of the IEEE modules' types, its only component.
  int64_t selector;
} FlangArgument;

typedef FlangArgument FlangDescribeArgument(const void *call, size_t index);

/// Gives another name to an intrinsic that flang has recognised, or NULL.
typedef const char *FlangRename(const char *name,
                                FlangDescribeArgument *describe,
                                const void *call);

enum { FLANG_MAX_ARGUMENTS = 4 };

/// A reference to an intrinsic procedure, as flang is about to make its FIR.
typedef struct FlangIntrinsic {
  const char *name;
  FlangPosition at;
  MlirType result; ///< Of one element; null for a subroutine.
  MlirValue arguments[FLANG_MAX_ARGUMENTS]; ///< An absent one is null.
  size_t numArguments;
  /// Has flang build any elemental function, at `at`.
  MlirValue (*lower)(const struct FlangIntrinsic *call, const char *name,
                     MlirType result, const MlirValue *arguments, size_t count);
  const void *state; ///< For `lower`.
} FlangIntrinsic;

/// A !DIR$ line that flang will not see, in lower case and without that start.
typedef struct FlangDirective {
  const char *text, *file;
  unsigned line, column;
  /// Sets the flag FLANG_FIRST_TAG << `number` of a name in its scope, also in
  /// a module file. Returns false if nothing has that name.
  bool (*tag)(const struct FlangDirective *directive, const char *name,
              bool isCommon, unsigned number);
  void *scope; ///< For `tag`.
} FlangDirective;

/// The points that every job of a certain sort must pass.
typedef enum FlangStep {
  FLANG_STEP_SEMANTICS = 1 << 0,
  FLANG_STEP_MODULES = 1 << 1,
  FLANG_STEP_OFFSETS = 1 << 2,
  FLANG_STEP_LOWERING = 1 << 3,
  FLANG_STEP_SYMBOLS = 1 << 4,
  FLANG_STEP_PREPARE = 1 << 5,
  FLANG_STEP_REWRITE = 1 << 6,
  FLANG_STEP_CONVERSION = 1 << 7,
  FLANG_STEP_TRANSLATION = 1 << 8,
  FLANG_STEP_DIRECTIVES = 1 << 9,
  FLANG_STEP_BEGIN = 1 << 10
} FlangStep;

enum { FLANG_MAX_KINDS = 8 };

/// With a zero or a NULL, flang does as it would by itself.
typedef struct FlangHooks {
  void *userData;

  FlangKind
      kinds[FLANG_MAX_KINDS]; ///< Each is enabled, unless an option says no.
  size_t numKinds;
  bool lacksHalting; ///< No floating-point exception can stop the program.

  /// flang cannot read or write the bytes of a constant that has a REAL(10).
  bool hasShortX87;

  /// The intrinsics in these lists, which end at a NULL, give an integer of
  /// this kind, or give this kind itself.
  unsigned kindOfAddress;
  const char *const *givingAddresses, *const *givingKindOfAddress;

  /// May change the bytes of a source file, before flang scans them.
  void (*editSource)(char *bytes, size_t size, void *userData);
  /// A directive that it takes is read once flang has resolved all names.
  bool (*takesDirective)(const char *text);
  void (*readDirective)(const FlangDirective *directive, void *userData);
  /// Is told what the source says of each func.func, each indirect fir.call,
  /// and the fir.global of each COMMON block and module variable. An operation
  /// may have several entities, none of which has a type or a location.
  void (*describe)(MlirOperation op, const FlangEntity *entity, void *userData);

  /// Sees each module file. It returns false once it has reported an error.
  bool (*acceptsModule)(const char *path, const char *bytes, size_t size,
                        void *userData);
  /// Gives the text to use for an intrinsic module, or NULL if it is unusable.
  const char *(*editModule)(const char *path, const char *text, void *userData);
  /// An edited module keeps the checksum by which other modules know it, and
  /// must then keep the length of its text.
  bool keepsChecksums;

  /// Turns one scalar's bytes from the host's order to the target's, or back.
  void (*reorder)(char *bytes, size_t size);

  /// A COMMON block takes the merged value of an EQUIVALENCE, not its members'
  /// own.
  bool mergesValuesInCommon;

  /// May change the offsets, size and alignment that flang gave a derived type.
  /// The types of its components came first. Returns an error, or NULL.
  const char *(*layOut)(FlangRecord *record, void *userData);
  /// The triple that flang takes for its host's while it makes FIR.
  const char *hostTriple;

  /// Builds a power; or returns null, to leave it to flang with `*exponent`.
  MlirValue (*raise)(FlangPosition at, MlirType type, MlirValue base,
                     MlirValue *exponent, void *userData);

  FlangRename *renameInquiry, *renameIntrinsic; ///< They are asked in turn.
  /// Builds its result; or returns null, to leave it to flang.
  MlirValue (*lowerIntrinsic)(const FlangIntrinsic *call, void *userData);

  /// A pipeline needs these four. `begin` runs on the FIR that -emit-fir would
  /// print; `prepare` runs after flang's optimisations, while procedures are
  /// boxed and results abstract; `rewrite` runs in the place of TargetRewrite.
  /// Each returns false once it has reported an error.
  bool (*begin)(MlirModule module, void *userData);
  bool (*prepare)(MlirModule module, void *userData);
  bool (*rewrite)(MlirModule module, void *userData);
  unsigned (*bitsOfLength)(const char *triple); ///< A string's, in memory.

  bool
      padsX87; ///< In a struct, an f80 takes the room that it does in an array.
  unsigned bitsOfIndex; ///< In the conversion to LLVM's dialect.
  /// Runs on the LLVM IR, before it is optimised.
  void (*finish)(LLVMModuleRef module, void *userData);

  /// Else the IR is verified only after lowering, and before its translation.
  bool verifiesEachPass;
  /// Threads cost more than they gain for a module with fewer definitions.
  unsigned leastForThreads;

  /// Sets of FlangStep, which the job fills in.
  unsigned stepsDue, stepsTaken;
} FlangHooks;

#endif
